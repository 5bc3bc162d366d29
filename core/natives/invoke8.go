package natives

import (
	"loaderlab/core/classfile"
	"loaderlab/core/heap"
	"loaderlab/core/loading"
)

func methodHandleNatives8() methods {
	all := methodHandleNatives()
	return merged(all, methods{
		"getConstant": constant(0), // the one that is asked for says whether to count branches for a compiler
		"getNamedCon": constant(0),
		"resolve":     taking(all["resolve"], 0, 1, zero, zero),
		"getMembers":  listMembers,
	})
}

// listMembers completes MemberNames with a class's own members of some kinds, and returns how many there are after skipping some.
func listMembers(c call) (heap.Value, error) {
	class, name, descriptor, kinds, results := c.class(0), c.text(1), c.text(2), c.int(3), c.Heap.Refs(c.ref(6))
	count := -int(c.int(5))
	next := func(m *classfile.Member, kind int32) heap.Ref {
		if kinds&kind == 0 || name != "" && name != m.Name || descriptor != "" && descriptor != m.Descriptor || m.Name == "<clinit>" {
			return heap.Null
		}
		if count++; count < 1 || count > len(results) {
			return heap.Null
		}
		c.SetRef(results[count-1], "name", c.Intern(m.Name))
		c.SetRef(results[count-1], "type", c.NewString(m.Descriptor))
		return results[count-1]
	}
	for i := range class.DeclaredFields() {
		if member := next(class.Fields[i].Member, memberField); member != heap.Null {
			c.completeField(member, &class.Fields[i], false)
		}
	}
	for i := range class.Methods {
		m, kind := &class.Methods[i], int32(memberMethod)
		if m.Name == "<init>" {
			kind = memberConstructor
		}
		if member := next(m.Member, kind); member != heap.Null {
			if err := c.completeMethod(member, loading.MethodRef{Named: class, Method: m}, true); err != nil {
				return 0, err
			}
		}
	}
	return heap.Int(max(count, 0)), nil
}
