package natives

import (
	"loaderlab/core/heap"
	"loaderlab/core/interp"
	"loaderlab/core/loading"
)

// The modes of java.lang.StackStreamFactory.
const (
	classInfoOnly    = 0x02
	showHiddenFrames = 0x20
	fillLiveFrames   = 0x100
)

func stackStreamFactory() methods { return methods{"checkStackWalkModes": constant(1)} }

func stackWalker() methods {
	return methods{
		"callStackWalk": callStackWalk,
		"fetchStackFrames": func(c call) (heap.Value, error) {
			count, err := c.fillFrames(c.int(1), c.host.runtime.walks[c.long(2)], c.Heap.Refs(c.ref(6))[c.int(5):c.int(4)])
			return heap.Int(count), err
		},
	}
}

func callStackWalk(c call) (heap.Value, error) {
	mode, skip, size, start := c.int(1), int(c.int(2)), c.int(5), c.int(6)
	if mode&fillLiveFrames != 0 {
		return throw(loading.UnsupportedOperation, "Loaderlab cannot show a frame's locals and operands")
	}
	var frames []interp.Frame
	for f := range c.Frames() {
		class := f.Method().Class
		isWalker := class.Is("java/lang/StackWalker") || class.Extends("java/lang/StackStreamFactory$AbstractStackWalker")
		if (len(frames) > 0 || !isWalker) && (mode&showHiddenFrames != 0 || !f.IsHidden()) {
			frames = append(frames, f)
		}
	}
	frames = frames[min(skip, len(frames)):]
	count, err := c.fillFrames(mode, &frames, c.Heap.Refs(c.ref(7))[start:size])
	if err != nil {
		return 0, err
	}
	state := &c.host.runtime
	if state.walks == nil {
		state.walks = map[int64]*[]interp.Frame{}
	}
	state.lastWalk++
	anchor := state.lastWalk
	state.walks[anchor] = &frames
	defer delete(state.walks, anchor)
	return c.CallVirtual(c.ref(0), "doStackWalk", "(JIIII)Ljava/lang/Object;", anchor, skip, count, start, size)
}

// fillFrames describes as many of the next frames as there are infos, and returns how many that was.
func (c call) fillFrames(mode int32, frames *[]interp.Frame, infos []heap.Ref) (int, error) {
	count := min(len(*frames), len(infos))
	for i, f := range (*frames)[:count] {
		m, info := f.Method(), infos[i]
		flags := c.Get(info, "flags").Int()&^(memberModifiers|memberCallerSensitive|memberHidden) | int32(m.Flags) | c.callerSensitivity(m)
		if f.IsHidden() {
			flags |= memberHidden
		}
		c.Set(info, "flags", heap.Int(flags))
		subject := m.Class.Mirror
		if mode&classInfoOnly == 0 {
			var err error
			if subject, err = c.resolvedMethodName(m); err != nil {
				return 0, err
			}
			c.Set(info, "bci", heap.Int(f.BCI()))
		}
		c.SetRef(info, "classOrMemberName", subject)
	}
	*frames = (*frames)[count:]
	return count, nil
}

func (c call) methodOfFrameInfo(info heap.Ref) *loading.Method {
	return c.methodOfResolvedName(c.GetRef(info, "classOrMemberName"))
}

func stackFrameInfo() methods {
	return methods{"expandStackFrameInfo": func(c call) (heap.Value, error) {
		c.fillNameAndType(c.ref(0), c.methodOfFrameInfo(c.ref(0)))
		return 0, nil
	}}
}
