package classfile

// checkInnerClasses follows JVMS 4.7.6.
func (p *parser) checkInnerClasses() {
	const entrySize = 8
	pool, count := &p.file.Pool, int(p.u2())
	if p.need(entrySize * count); !p.ok() {
		return
	}
	entries := make([]InnerClass, count)
	for i := range entries {
		e := p.file.readInnerClass(&p.reader)
		p.expect(e.Inner, TagClass, "inner_class_info_index %d has bad constant type")
		if e.Outer != 0 {
			p.expect(e.Outer, TagClass, "outer_class_info_index %d has bad constant type")
		}
		if isArray(pool.ClassName(e.Outer)) {
			p.fail("Outer class is an array class")
		}
		if e.Name != 0 {
			p.expect(e.Name, TagUtf8, "inner_name_index %d has bad constant type")
		}
		if e.Inner == e.Outer {
			p.fail("Class is both outer and inner class")
		}
		p.checkClassModifiers(e.Flags)
		entries[i] = e
	}
	if p.ok() && count > 0 {
		p.checkNesting(entries)
	}
}

// checkNesting looks for a class that is listed twice or that encloses itself. HotSpot then ignores
// the whole attribute, unless the first such thing that it meets is an exact copy of an entry.
func (p *parser) checkNesting(entries []InnerClass) {
	pool := &p.file.Pool
	type listing struct{ first, second int } // positions counted from 1
	listed := make(map[string]listing, len(entries))
	for i, e := range entries {
		name := pool.ClassName(e.Inner)
		if l := listed[name]; l.first == 0 {
			listed[name] = listing{first: i + 1}
		} else if l.second == 0 {
			listed[name] = listing{l.first, i + 1}
		}
	}
	for _, e := range entries {
		depth := 0
		for outer := e.Outer; outer != 0 && depth <= len(entries); depth++ {
			at := listed[pool.ClassName(outer)].first
			if at == 0 {
				break
			}
			outer = entries[at-1].Outer
		}
		circular, again := depth > len(entries), listed[pool.ClassName(e.Inner)].second
		if !circular && again != 0 && entries[again-1] == e && p.file.Major >= java5 {
			p.fail("Duplicate entry in InnerClasses attribute")
		}
		if circular || again != 0 {
			p.file.innerClassesIgnored = true
			return
		}
	}
}
