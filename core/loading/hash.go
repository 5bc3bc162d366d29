package loading

import "loaderlab/core/heap"

// IdentityHash returns an object's identity hash, choosing it on first use.
//
// Each class has a sequence of its own, and a mirror's hash follows from its name, so the hashes that a
// program sees do not depend on how much the library has hashed for itself.
func (r *Registry) IdentityHash(object heap.Ref) int32 {
	if object == heap.Null {
		return 0
	}
	header := r.Heap.U32(object.Field(heap.HeaderOffset))
	if *header>>1 == 0 {
		c, salt := r.ClassOf(object), uint64(0)
		if c == r.Class {
			c = r.Mirrored(object)
		} else {
			c.hashed++
			salt = c.hashed
		}
		if c.hashSeed == 0 {
			c.hashSeed = uint64(r.IdentityHash(c.Loader.Object))
			for _, char := range []byte(c.Name) {
				c.hashSeed = c.hashSeed*31 + uint64(char)
			}
		}
		*header |= scramble(c.hashSeed+salt*0x9e3779b97f4a7c15) << 1
	}
	return int32(*header >> 1)
}

// scramble returns 31 well-mixed bits that print as at least five hexadecimal digits, as nearly all of HotSpot's do.
func scramble(x uint64) uint32 {
	const least = 1 << 16
	x = (x ^ x>>31) * 0xd6e8feb86659fd93
	x = (x ^ x>>32) * 0xd6e8feb86659fd93
	return least + uint32(x>>32)%(1<<31-least)
}

// RestartHashes moves every class on to the hashes that a program is to see, whatever ran before it.
func (r *Registry) RestartHashes() {
	const programsFirst = 1 << 32
	r.firstHash = programsFirst
	for _, c := range r.classes {
		if c != nil {
			c.hashed = programsFirst
		}
	}
}
