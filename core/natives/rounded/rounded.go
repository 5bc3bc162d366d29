// Package rounded computes elementary functions with Java's special cases, and with enough spare bits that the result is
// nearly always the nearest double. Go's own are often an ulp or more away, and differ from one processor to the next.
package rounded

import "math"

// The doubles nearest to some constants, and what each leaves over.
const (
	ln2, ln2Rest     = 0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56
	ln10, ln10Rest   = 0x1.26bb1bbb55516p+1, -0x1.f48ad494ea3e9p-53
	right, rightRest = 0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54 // the right angle
	rightLast        = -0x1.f1976b7ed8fbcp-110
)

// largestExponent is beyond the logarithm of any double.
const largestExponent = 750

func isPositiveAndFinite(x float64) bool { return x > 0 && x <= math.MaxFloat64 }

// Exp returns e to the power of x.
func Exp(x float64) float64 { return exp(of(x)) }

func exp(x pair) float64 {
	if math.IsNaN(x.hi) || math.Abs(x.hi) > largestExponent {
		return math.Exp(x.hi)
	}
	twos := math.Round(x.hi / ln2)
	rest := x.plus(pair{ln2, ln2Rest}.times(of(-twos)))
	return math.Ldexp(series(rest, 16, func(k float64) (float64, float64) { return 1, k }).hi, int(twos))
}

// Log returns the natural logarithm.
func Log(x float64) float64 {
	if !isPositiveAndFinite(x) {
		return math.Log(x)
	}
	return log(x).hi
}

// Log10 returns the decimal logarithm.
func Log10(x float64) float64 {
	if !isPositiveAndFinite(x) {
		return math.Log(x)
	}
	return log(x).over(pair{ln10, ln10Rest}).hi
}

// log brings x near to 1, where its logarithm is 2 artanh((x-1) / (x+1)).
func log(x float64) pair {
	near, twos := math.Frexp(x)
	if near < math.Sqrt2/2 {
		near, twos = 2*near, twos-1
	}
	s := of(near - 1).over(sum(near, 1))
	artanh := s.times(series(s.times(s), 14, func(k float64) (float64, float64) { return 2*k - 1, 2*k + 1 }))
	return artanh.plus(artanh).plus(pair{ln2, ln2Rest}.times(of(float64(twos))))
}

// Pow returns x to the power of y.
func Pow(x, y float64) float64 {
	const mostFactors, hugePower = 64, 1 << 64
	size, isWhole := math.Abs(x), y == math.Trunc(y)
	switch {
	case size == 1 && (math.IsNaN(y) || math.IsInf(y, 0)):
		return math.NaN()
	case !isPositiveAndFinite(size) || math.IsNaN(y) || math.Abs(y) > hugePower || x < 0 && !isWhole:
		return math.Pow(x, y)
	case isWhole && y >= 0 && y <= mostFactors:
		return wholePower(x, int(y))
	case x < 0 && math.Mod(y, 2) != 0:
		return -Pow(size, y)
	}
	return exp(log(size).times(of(y)))
}

// wholePower multiplies, which is quicker than logarithms and gets exact ties right.
func wholePower(x float64, n int) float64 {
	fraction, twos := math.Frexp(x)
	total := of(1)
	for square, left := of(fraction), n; left > 0; square, left = square.times(square), left/2 {
		if left%2 == 1 {
			total = total.times(square)
		}
	}
	return math.Ldexp(total.hi, twos*n)
}

// Sin returns the sine.
func Sin(x float64) float64 {
	if !isReducible(x) {
		return math.Sin(x)
	}
	return sine(reduce(x)).hi
}

// Cos returns the cosine.
func Cos(x float64) float64 {
	if !isReducible(x) {
		return math.Cos(x)
	}
	rest, quarters := reduce(x)
	return sine(rest, quarters+1).hi
}

// Tan returns the tangent.
func Tan(x float64) float64 {
	if !isReducible(x) {
		return math.Tan(x)
	}
	rest, quarters := reduce(x)
	return sine(rest, quarters).over(sine(rest, quarters+1)).hi
}

// isReducible is false for a zero, whose sign counts, and for an angle that would need more digits of π.
func isReducible(x float64) bool { return x != 0 && math.Abs(x) < 1<<48 }

// reduce takes the nearest number of right angles off an angle.
func reduce(x float64) (rest pair, quarters int64) {
	n := math.Round(x / right)
	return of(x).plus(product(-n, right)).plus(product(-n, rightRest)).plus(product(-n, rightLast)), int64(n)
}

// sine returns that of a small angle and a number of right angles.
func sine(x pair, quarters int64) pair {
	first, odd := x, 1.0
	if quarters&1 != 0 {
		first, odd = of(1), -1
	}
	if quarters&2 != 0 {
		first = first.negated()
	}
	return first.times(series(x.times(x), 11, func(k float64) (float64, float64) { return -1, 2 * k * (2*k + odd) }))
}
