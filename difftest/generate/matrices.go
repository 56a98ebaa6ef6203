package generate

// This file makes the statements that assign a whole Slang matrix.

import "fmt"

// matrixOrder is the number of rows and of columns. A matrix's cells are in row-major order.
const matrixOrder = 3

func (g *generator) matrixElement(s scope, v *variable) lvalue {
	row, column := g.index(s, 2), g.index(s, pick(g, 1, 2))
	return lvalue{v.number, v.name + "[" + row.text + "][" + column.text + "]", false, func(f *frame) *uint64 {
		return &f.cells[v.cell+matrixOrder*int(row.value(f))+int(column.value(f))]
	}}
}

// assignMatrix combines v with the transpose of a matrix of its type, and adds a scalar.
func (g *generator) assignMatrix(s scope, v *variable) statement {
	other := pick(g, s.those(func(w *variable) bool { return w.shape == matrix && w.number == v.number })...)
	op, addend := pick(g, "+", "-", "*"), g.expression(s, v.number, 1)
	isProduct := !v.isFloat && !g.oneIn(3) // the order in which mul adds floats is unspecified
	text := fmt.Sprintf("(%s %s transpose(%s))", v.name, op, other.name)
	if isProduct {
		text = fmt.Sprintf("mul(%s, transpose(%s))", v.name, other.name)
	}
	var values []expression
	for row := range matrixOrder {
		for column := range matrixOrder {
			values = append(values, expression{"", func(f *frame) uint64 {
				left, right := f.cells[v.cell+matrixOrder*row:], f.cells[other.cell+matrixOrder*column:]
				element := v.apply(op, left[column], right[row])
				if isProduct {
					element = 0
					for k := range matrixOrder {
						element = v.apply("+", element, v.apply("*", left[k], right[k]))
					}
				}
				return v.apply("+", element, addend.value(f))
			}})
		}
	}
	return fill(fmt.Sprintf("%s = %s + %s;", v.name, text, addend.text), v, values)
}
