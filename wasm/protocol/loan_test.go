package protocol

import (
	"bytes"
	"io"
	"math/rand/v2"
	"testing"
)

func TestALentJarIsReadWholeAndLittleOfItIsKept(t *testing.T) {
	data := make([]byte, 3*blocksPerGeneration*BlockSize+5)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	supply, fetched := Supply(map[string]map[string][]byte{"1": {"a.jar": data}}), 0
	borrower := &Borrower{Fetch: func(name string) (map[string][]byte, error) {
		fetched++
		return supply(name), nil
	}}
	jar := borrower.Open(Loan{"1", "a.jar", int64(len(data))})
	var read bytes.Buffer
	for piece := make([]byte, 50_001); ; {
		if _, err := jar.ReadAt(piece[:1], 0); err != nil { // a block in steady use stays
			t.Fatal(err)
		}
		n, err := jar.ReadAt(piece, int64(read.Len()))
		if read.Write(piece[:n]); err == io.EOF {
			break
		}
	}
	if !bytes.Equal(read.Bytes(), data) {
		t.Error("the bytes differ")
	}
	if kept := len(borrower.young) + len(borrower.old); fetched != 3*blocksPerGeneration+1 || kept > 2*blocksPerGeneration {
		t.Errorf("%d blocks were fetched, and %d are kept", fetched, kept)
	}
}
