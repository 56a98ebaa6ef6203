package wazero_test

// This file replaces the functions for which Go's math is too coarse to measure a double against.

import (
	"math"
	"math/big"
	"sync"
)

func exact(precision uint, x float64) *big.Float {
	return new(big.Float).SetPrec(precision).SetFloat64(x)
}

// oddSeries returns atanh(s) or, if sign is -1, atan(s).
func oddSeries(s *big.Float, sign float64) *big.Float {
	sum, power, step := exact(s.Prec(), 0), new(big.Float).Set(s), new(big.Float).Mul(s, s)
	step.Mul(step, big.NewFloat(sign))
	for n := 1.0; power.Sign() != 0 && power.MantExp(nil) > -int(s.Prec()); n += 2 {
		sum.Add(sum, new(big.Float).Quo(power, big.NewFloat(n)))
		power.Mul(power, step)
	}
	return sum
}

// halfPi has enough bits to reduce the largest double.
var halfPi = sync.OnceValue(func() *big.Float {
	atanOfInverse := func(n float64) *big.Float { return oddSeries(new(big.Float).Quo(exact(1200, 1), big.NewFloat(n)), -1) }
	quarter := new(big.Float).Add(atanOfInverse(2), atanOfInverse(3))
	return quarter.Add(quarter, quarter)
})

// sinCos reduces the angle exactly, which Go does not.
func sinCos(x float64) (sin, cos float64) {
	if a := math.Abs(x); !(a > math.Pi/4 && a <= math.MaxFloat64) {
		return math.Sincos(x)
	}
	turns := new(big.Float).Quo(big.NewFloat(x), halfPi())
	k, _ := new(big.Float).Add(turns, big.NewFloat(math.Copysign(0.5, x))).Int(nil)
	r, _ := turns.Mul(turns.Sub(turns, new(big.Float).SetInt(k)), halfPi()).Float64()
	sin, cos = math.Sincos(r)
	for range k.Mod(k, big.NewInt(4)).Int64() {
		sin, cos = cos, -sin
	}
	return sin, cos
}

func sin(x float64) float64 { s, _ := sinCos(x); return s }
func cos(x float64) float64 { _, c := sinCos(x); return c }
func tan(x float64) float64 { s, c := sinCos(x); return s / c }

func asin(x float64) float64     { return math.Atan2(x, math.Sqrt((1-x)*(1+x))) }
func acos(x float64) float64     { return math.Atan2(math.Sqrt((1-x)*(1+x)), x) }
func atan2(y, x float64) float64 { return math.Copysign(math.Atan2(y, x), y) }

// log takes denormals, which Go's does not on amd64.
func log(x float64) float64 {
	if 0 < x && x < 0x1p-1022 {
		return math.Log(x*0x1p100) - 100*math.Ln2
	}
	return math.Log(x)
}

// hyperbolic keeps sinh or cosh finite for as long as it should be.
func hyperbolic(f func(float64) float64) func(float64) float64 {
	return func(x float64) float64 {
		if root := math.Exp(math.Abs(x) / 2); math.Abs(x) > 700 {
			return math.Copysign(root/2*root, f(x))
		}
		return f(x)
	}
}

// halfLog returns log(x)/2, for x in [1/2, 2].
func halfLog(x float64) *big.Float {
	above := exact(90, x)
	return oddSeries(above.Quo(big.NewFloat(x-1), above.Add(above, big.NewFloat(1))), 1)
}

var halfLogOfHalf = halfLog(0.5)

// pow carries y*log(x) in more than a double.
func pow(x, y float64) float64 {
	rough := math.Pow(x, y)
	if a := math.Abs(rough); !(a > 0 && a <= math.MaxFloat64) || a == 1 {
		return rough
	}
	fraction, exponent := math.Frexp(math.Abs(x))
	if fraction < math.Sqrt2/2 { // or the logarithm of an x just above 1 would be a difference of near equals
		fraction, exponent = 2*fraction, exponent-1
	}
	product := halfLog(fraction)
	product.Sub(product, new(big.Float).Mul(halfLogOfHalf, big.NewFloat(float64(exponent)))).Mul(product, big.NewFloat(y))
	high, _ := product.Float64()
	low, _ := product.Sub(product, big.NewFloat(high)).Float64()
	if root := math.Exp(high); math.Abs(high) > 350 { // near the ends of the range Go's Exp gives up early
		return math.Copysign(root*(root+root*2*low), rough)
	}
	return math.Copysign(math.Exp(2*high)+math.Exp(2*high)*2*low, rough)
}

func either(test bool, x, y float64) float64 {
	if test {
		return x
	}
	return y
}

// exp stays finite for as long as it should, which Go's does not on amd64.
func exp(x float64) float64 {
	if 709 < x && x < 710 {
		return math.Exp(x-1) * math.E
	}
	return math.Exp(x)
}

// sinPi and cosPi have the zeros that IEEE 754 requires.
func sinPi(x float64) float64 {
	r := math.Remainder(x, 2)
	if a := math.Abs(r); a != 0 && a != 1 {
		return math.Copysign(math.Sin(math.Pi*min(a, 1-a)), r)
	}
	return math.Copysign(0, x)
}

func cosPi(x float64) float64 {
	a := math.Abs(math.Remainder(x, 2))
	return either(a < 0.25, math.Cos(math.Pi*a), math.Sin(math.Pi*(0.5-a)))
}
