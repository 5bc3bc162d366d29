package natives

import (
	"loaderlab/core/heap"
	"loaderlab/core/interp"
	"loaderlab/core/interp/nullcause"
)

func throwable() methods {
	return methods{"fillInStackTrace": func(c call) (heap.Value, error) {
		c.FillInStackTrace(c.ref(0))
		return c.args[0], nil
	}}
}

func nullPointerException() methods {
	return methods{"getExtendedNPEMessage": func(c call) (heap.Value, error) {
		places, startsAtOrigin := c.Places(c.GetRef(c.ref(0), "backtrace"))
		if !startsAtOrigin {
			return 0, nil
		}
		m := places[0].Method
		return c.optionalString(nullcause.Describe(m.Class.File, m.Member, places[0].BCI)).Value(), nil
	}}
}

func stackTraceElement() methods {
	return methods{
		"initStackTraceElements": func(c call) (heap.Value, error) {
			elements := c.Heap.Refs(c.ref(0))
			places, _ := c.Places(c.ref(1))
			for i := range min(len(places), len(elements)) {
				c.describePlace(elements[i], places[i])
			}
			return 0, nil
		},
		"initStackTraceElement": func(c call) (heap.Value, error) {
			c.describePlace(c.ref(0), interp.Place{Method: c.methodOfFrameInfo(c.ref(1)), BCI: int(c.Get(c.ref(1), "bci").Int())})
			return 0, nil
		},
	}
}

func (c call) describePlace(element heap.Ref, place interp.Place) {
	m := place.Method
	class := m.Class

	c.Set(element, "lineNumber", heap.Int(m.Line(place.BCI)))
	fields := [][2]string{{"declaringClass", class.BinaryName()}, {"methodName", m.Name}, {"fileName", class.File.SourceFile()}}
	if c.Release.HasModules {
		c.SetRef(element, "declaringClassObject", class.Mirror)
		if !class.Loader.IsBoot() {
			c.SetRef(element, "classLoaderName", c.GetRef(class.Loader.Object, "name"))
		}
		fields = append(fields, [2]string{"moduleName", class.Module.Name}, [2]string{"moduleVersion", class.Module.Version})
	}
	for _, field := range fields {
		if field[1] != "" {
			c.SetRef(element, field[0], c.Intern(field[1]))
		}
	}
}
