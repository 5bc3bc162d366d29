package rounded

// pair is the sum of two doubles, which has about 106 bits. hi alone is that sum, rounded.
// Each product is converted explicitly, so that no compiler fuses it with an addition.
type pair struct{ hi, lo float64 }

func of(x float64) pair { return pair{x, 0} }

// sum returns a + b exactly.
func sum(a, b float64) pair {
	hi := a + b
	fromB := hi - a
	return pair{hi, (a - (hi - fromB)) + (b - fromB)}
}

// halves splits a double into two of 26 bits, whose products are exact.
func halves(x float64) (upper, lower float64) {
	shifted := float64(x * (1<<27 + 1))
	upper = shifted - (shifted - x)
	return upper, x - upper
}

// product returns a × b exactly.
func product(a, b float64) pair {
	hi := float64(a * b)
	a1, a2 := halves(a)
	b1, b2 := halves(b)
	return pair{hi, a1*b1 - hi + a1*b2 + a2*b1 + a2*b2}
}

func (a pair) negated() pair { return pair{-a.hi, -a.lo} }

func (a pair) plus(b pair) pair {
	s := sum(a.hi, b.hi)
	return sum(s.hi, s.lo+a.lo+b.lo)
}

func (a pair) times(b pair) pair {
	p := product(a.hi, b.hi)
	return sum(p.hi, p.lo+float64(a.hi*b.lo)+float64(a.lo*b.hi))
}

func (a pair) over(b pair) pair {
	first := a.hi / b.hi
	return sum(first, a.plus(b.times(of(-first))).hi/b.hi)
}

// series sums the power series that starts with 1, and whose term k is the one before it times x and a fraction.
// Only the first terms are large enough to need pairs.
func series(x pair, terms int, fraction func(k float64) (above, below float64)) pair {
	const largeTerms = 4
	total := of(1)
	for k := terms; k > 0; k-- {
		if above, below := fraction(float64(k)); k > largeTerms {
			total.hi = 1 + float64(total.hi*float64(x.hi*above/below))
		} else {
			total = total.times(x).times(of(above)).over(of(below)).plus(of(1))
		}
	}
	return total
}
