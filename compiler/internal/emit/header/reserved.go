package header

// This file knows the names that a header cannot give to anything.

import (
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/emit/abi"
)

// isKeyword covers C and C++, their compilers' extensions, and the usual macros.
var isKeyword = abi.OneOf(`
	alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t
	char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr
	constinit continue decltype default delete do double dynamic_cast else enum explicit export extern
	false float for friend goto if inline int long mutable namespace new noexcept not not_eq nullptr
	operator or or_eq private protected public register reinterpret_cast requires restrict return
	short signed sizeof static static_assert static_cast struct switch template this thread_local
	throw true try typedef typeid typename typeof typeof_unqual union unsigned using virtual void
	volatile wchar_t while xor xor_eq
	_Alignas _Alignof _Atomic _BitInt _Bool _Complex _Float16 _Generic _Imaginary _Noreturn
	_Static_assert _Thread_local __asm __asm__ __attribute __attribute__ __const __cplusplus
	__extension__ __fp16 __func__ __inline __inline__ __int128 __restrict __restrict__ __signed
	__thread __typeof __typeof__ __volatile __volatile__
	NULL errno unix linux ` + severalWidths)

func isReserved(name string) bool {
	isCompilersMacro := strings.HasPrefix(name, "__") && strings.HasSuffix(name, "__")
	return isKeyword(name) || isCompilersMacro || isFromStdint(name)
}

// isFromStdint follows the patterns that the C standard keeps for <stdint.h>.
func isFromStdint(name string) bool {
	return hasAny(strings.HasPrefix, name, "int", "uint") && strings.HasSuffix(name, "_t") ||
		hasAny(strings.HasPrefix, name, "INT", "UINT", "SIZE_", "PTRDIFF_", "WCHAR_", "WINT_", "SIG_ATOMIC_") &&
			hasAny(strings.HasSuffix, name, "_MIN", "_MAX", "_WIDTH", "_C")
}

func hasAny(has func(name, affix string) bool, name string, affixes ...string) bool {
	for _, affix := range affixes {
		if has(name, affix) {
			return true
		}
	}
	return false
}
