package classfile

// reader reads big-endian values. Past the end it gives zeros and sets short.
type reader struct {
	data  string
	at    int
	short bool
}

func (r *reader) left() int { return len(r.data) - r.at }

func (r *reader) runOut() {
	r.at, r.short = len(r.data), true
}

// need runs out at once unless n more bytes follow.
func (r *reader) need(n int) {
	if n > r.left() {
		r.runOut()
	}
}

func (r *reader) bytes(n int) string {
	if n < 0 || n > r.left() {
		r.runOut()
		return ""
	}
	r.at += n
	return r.data[r.at-n : r.at]
}

func (r *reader) u1() byte {
	if r.left() < 1 {
		r.runOut()
		return 0
	}
	r.at++
	return r.data[r.at-1]
}

func (r *reader) u2() uint16 {
	if r.left() < 2 {
		r.runOut()
		return 0
	}
	r.at += 2
	return U2(r.data, r.at-2)
}

func (r *reader) u4() uint32 { return uint32(r.u2())<<16 | uint32(r.u2()) }

// u2s reads a count and that many values.
func (r *reader) u2s() []uint16 {
	raw := r.bytes(2 * int(r.u2()))
	values := make([]uint16, len(raw)/2)
	for i := range values {
		values[i] = U2(raw, 2*i)
	}
	return values
}

// U2 returns the big-endian 16 bits at an offset.
func U2(data string, at int) uint16 { return uint16(data[at])<<8 | uint16(data[at+1]) }

// U4 returns the big-endian 32 bits at an offset.
func U4(data string, at int) uint32 { return uint32(U2(data, at))<<16 | uint32(U2(data, at+2)) }
