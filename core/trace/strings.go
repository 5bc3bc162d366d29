package trace

import (
	"hash/maphash"
	"strings"
)

// blockBytes is the size of the blocks in which Strings keeps its text.
const blockBytes = 64 << 10

// Strings numbers distinct strings from 1, in order of arrival; "" is 0. It holds one pointer for each
// block of text, not one for each string. The zero Strings is empty and ready to use.
type Strings struct {
	seed   maphash.Seed
	byHash map[uint32]int32 // a string whose hash is taken has the next one that is free
	places column[textPlace]
	blocks []string
	last   *strings.Builder // the block that is being filled
}

type textPlace struct{ block, start, end int32 }

// Len returns the highest number so far.
func (s *Strings) Len() int { return int(s.places.len) }

// Text returns the string that has a number.
func (s *Strings) Text(number int32) string {
	if number == 0 {
		return ""
	}
	place := s.places.at(number - 1)
	return s.blocks[place.block][place.start:place.end]
}

// find returns the number of a string, or else 0 and the hash that is free for it.
func (s *Strings) find(text string) (number int32, hash uint32) {
	if s.byHash == nil {
		s.seed, s.byHash = maphash.MakeSeed(), map[uint32]int32{}
	}
	for hash = uint32(maphash.String(s.seed, text)); ; hash++ {
		if number = s.byHash[hash]; number == 0 || s.Text(number) == text {
			return number, hash
		}
	}
}

// Number returns the number of a string, and gives it the next one if it is new.
func (s *Strings) Number(text string) int32 {
	if text == "" {
		return 0
	}
	number, hash := s.find(text)
	if number > 0 {
		return number
	}
	if s.last == nil || s.last.Len()+len(text) > s.last.Cap() {
		s.last, s.blocks = new(strings.Builder), append(s.blocks, "")
		s.last.Grow(max(blockBytes, len(text)))
	}
	block, start := len(s.blocks)-1, s.last.Len()
	s.last.WriteString(text)
	s.blocks[block] = s.last.String()
	number = s.places.add(textPlace{int32(block), int32(start), int32(s.last.Len())}) + 1
	s.byHash[hash] = number
	return number
}
