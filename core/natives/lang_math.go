package natives

import (
	"math"

	"loaderlab/core/heap"
	"loaderlab/core/natives/rounded"
)

// roundedFunctions are those of Math that HotSpot computes itself, nearly always to the nearest double. The library's
// own code for them is looser: its exp(1) is not Math.E.
func roundedFunctions() methods {
	return methods{
		"sin(D)D": ofOneDouble(rounded.Sin), "cos(D)D": ofOneDouble(rounded.Cos), "tan(D)D": ofOneDouble(rounded.Tan),
		"exp(D)D": ofOneDouble(rounded.Exp), "log(D)D": ofOneDouble(rounded.Log), "log10(D)D": ofOneDouble(rounded.Log10),
		"pow(DD)D": ofTwoDoubles(rounded.Pow),
	}
}

// Java 8 has fdlibm in C. These agree with it on the special cases, but can differ in the last bits.
func strictMath8() methods {
	return merged(roundedFunctions(), methods{
		"asin": ofOneDouble(math.Asin), "acos": ofOneDouble(math.Acos), "atan": ofOneDouble(math.Atan),
		"sinh": ofOneDouble(math.Sinh), "cosh": ofOneDouble(math.Cosh), "tanh": ofOneDouble(math.Tanh),
		"cbrt": ofOneDouble(math.Cbrt), "expm1": ofOneDouble(math.Expm1), "log1p": ofOneDouble(math.Log1p),
		"IEEEremainder": ofTwoDoubles(math.Remainder), "atan2": ofTwoDoubles(math.Atan2), "hypot": ofTwoDoubles(math.Hypot),
	})
}

func ofOneDouble(f func(float64) float64) native {
	return func(c call) (heap.Value, error) { return heap.Double(f(c.args[0].Double())), nil }
}

func ofTwoDoubles(f func(x, y float64) float64) native {
	return func(c call) (heap.Value, error) { return heap.Double(f(c.args[0].Double(), c.args[1].Double())), nil }
}
