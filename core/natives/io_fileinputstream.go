package natives

import (
	"io"

	"loaderlab/core/guestos"
	"loaderlab/core/heap"
)

func fileInputStreamMethods() methods {
	return methods{
		"initIDs":    nothing,
		"open0":      streamOpener(func(call) guestos.OpenFlags { return guestos.ReadOnly }),
		"read0":      onStream(streamReadByte),
		"readBytes":  streamTransfer((*guestos.File).Read),
		"length0":    onStream(fileLength),
		"position0":  onStream(filePosition),
		"available0": onStream(fileAvailable),
		"skip0": onStream(func(c call, file *guestos.File) (heap.Value, error) {
			_, err := file.Seek(c.long(1), io.SeekCurrent)
			return c.args[1], err
		}),
		"isRegularFile0": func(c call) (heap.Value, error) {
			file, _ := c.fileOf(c.ref(1))
			return heap.Bool(file != nil && file.Stat().Mode.IsRegular()), nil
		},
	}
}
