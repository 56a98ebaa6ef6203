package ranges

// This file does arithmetic on the bounds of a range.

import (
	"maps"
	"math"
	"slices"
	"strings"
)

// A Polynomial maps each product of symbols, sorted and joined by "*", to its coefficient. The key
// "" is the constant term. A nil Polynomial is unknown, and so is anything computed from one.
type Polynomial map[string]float64

const (
	maxTerms, maxKeyLength, maxCoefficient = 16, 200, 1e15
	// typicalArgument is the value of every symbol when two polynomials are compared.
	typicalArgument = 1000
)

func newConstant(c float64) Polynomial { return Polynomial{}.add(Polynomial{"": 1}, c) }

// add returns p + scale*q.
func (p Polynomial) add(q Polynomial, scale float64) Polynomial {
	if p == nil || q == nil {
		return nil
	}
	sum := Polynomial{}
	maps.Copy(sum, p)
	for key, c := range q {
		if sum[key] += scale * c; math.Abs(sum[key]) > maxCoefficient || len(key) > maxKeyLength {
			return nil
		} else if sum[key] == 0 {
			delete(sum, key)
		}
	}
	if len(sum) > maxTerms {
		return nil
	}
	return sum
}

func (p Polynomial) multiply(q Polynomial) Polynomial {
	if p == nil || q == nil {
		return nil
	}
	product := Polynomial{}
	for left, c := range p {
		partial := Polynomial{}
		for right, d := range q {
			symbols := strings.Split(left+"*"+right, "*")
			slices.Sort(symbols)
			partial[strings.TrimLeft(strings.Join(symbols, "*"), "*")] = d
		}
		product = product.add(partial, c)
	}
	return product
}

func (p Polynomial) isConstant() bool { return p != nil && (len(p) == 0 || len(p) == 1 && p[""] != 0) }

// estimate evaluates p with typical arguments.
func (p Polynomial) estimate() (sum float64) {
	for key, c := range p {
		if key != "" {
			c *= math.Pow(typicalArgument, float64(1+strings.Count(key, "*")))
		}
		sum += c
	}
	return sum
}

// isBelow reports whether p and q are known, and p is typically less than q.
func (p Polynomial) isBelow(q Polynomial) bool { return q.add(p, -1).estimate() > 0 }
