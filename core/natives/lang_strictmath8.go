package natives

import (
	"math"

	"loaderlab/core/heap"
)

// Java 8 has fdlibm in C. Go's functions agree with it on the special cases, but can differ in the last bits.
func strictMath8() methods {
	all := methods{}
	for name, f := range map[string]func(float64) float64{
		"sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "asin": math.Asin, "acos": math.Acos, "atan": math.Atan,
		"exp": math.Exp, "log": math.Log, "log10": log10, "cbrt": math.Cbrt, "sinh": math.Sinh, "cosh": math.Cosh,
		"tanh": math.Tanh, "expm1": math.Expm1, "log1p": math.Log1p,
	} {
		all[name] = func(c call) (heap.Value, error) { return heap.Double(f(c.args[0].Double())), nil }
	}
	for name, f := range map[string]func(x, y float64) float64{"IEEEremainder": math.Remainder, "atan2": math.Atan2, "pow": pow, "hypot": math.Hypot} {
		all[name] = func(c call) (heap.Value, error) { return heap.Double(f(c.args[0].Double(), c.args[1].Double())), nil }
	}
	return all
}

// log10 is exact for powers of ten, as Java promises.
func log10(x float64) float64 {
	result := math.Log10(x)
	if whole := math.Round(result); math.Abs(whole) < 309 && math.Pow10(int(whole)) == x {
		return whole
	}
	return result
}

// pow leaves 1 to an infinite or unknown power unknown, as Java does.
func pow(x, y float64) float64 {
	if math.Abs(x) == 1 && (math.IsNaN(y) || math.IsInf(y, 0)) {
		return math.NaN()
	}
	return math.Pow(x, y)
}
