package rewrite

// This file has what package slices lacks.

func MapSlice[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for n, item := range items {
		converted[n] = convert(item)
	}
	return converted
}

func Pop[T any](stack *[]T) T {
	last := len(*stack) - 1
	top := (*stack)[last]
	*stack = (*stack)[:last]
	return top
}
