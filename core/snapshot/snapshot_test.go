package snapshot

import (
	"reflect"
	"testing"
)

type cache struct{ hits int }

type node struct {
	number   int
	next     *node
	children []node
	byName   map[string]*node
	anything any
	pair     [2][]byte
	shared   *cache
}

type holder struct{ inner *node }

func graph() *node {
	root := &node{
		children: []node{{number: 1}}, byName: map[string]*node{"a": {number: 2}},
		anything: holder{&node{number: 3}}, pair: [2][]byte{nil, []byte("ab")}, shared: &cache{},
	}
	root.next = root
	return root
}

func TestRestoreUndoesEveryChangeButToWhatIsShared(t *testing.T) {
	root := graph()
	s := Take(func(t reflect.Type) bool { return t == reflect.TypeFor[cache]() }, root)
	for round := 1; round <= 2; round++ {
		root.children[0].number++
		root.children = append(root.children, node{})
		root.byName["a"].number++
		root.byName["b"], root.byName["a"] = root, nil
		root.anything.(holder).inner.number++
		root.pair[1][0] = 'x'
		root.shared.hits++
		root.number, root.next, root.byName, root.anything = 9, nil, nil, 7

		s.Restore()
		want := graph()
		if want.shared.hits = round; !reflect.DeepEqual(root, want) {
			t.Fatalf("round %d: got %+v", round, root)
		}
	}
}
