// This file sorts the operators that #if, ISPC and Slang all take from C.

package preprocess

// The levels of Precedence that a grammar refers to.
const (
	RelationalPrecedence = 7
	AdditivePrecedence   = 9
)

// Precedence returns how tightly one of C's binary operators binds, or 0 for any other token.
func Precedence(op string) int {
	switch op {
	case "||":
		return 1
	case "&&":
		return 2
	case "|":
		return 3
	case "^":
		return 4
	case "&":
		return 5
	case "==", "!=":
		return 6
	case "<", "<=", ">", ">=":
		return RelationalPrecedence
	case "<<", ">>":
		return 8
	case "+", "-":
		return AdditivePrecedence
	case "*", "/", "%":
		return 10
	}
	return 0
}

// IsPrefixOperator reports whether op can come before an operand.
func IsPrefixOperator(op string) bool {
	switch op {
	case "+", "-", "!", "~", "*", "&", "++", "--":
		return true
	}
	return false
}

// IsAssignment reports whether op is "=" or a compound assignment such as "+=".
func IsAssignment(op string) bool {
	switch op {
	case "=", "+=", "-=", "*=", "/=", "%=", "<<=", ">>=", "&=", "|=", "^=":
		return true
	}
	return false
}

// IsOperator reports whether op is a binary, prefix or assignment operator.
func IsOperator(op string) bool {
	return Precedence(op) > 0 || IsPrefixOperator(op) || IsAssignment(op)
}
