package plan

import (
	"strings"
	"unicode"
)

// Name is an identifier as lower-case words, for each language to join in its own way. It may be a
// keyword or start with a digit.
type Name []string

// Words splits an identifier at underscores and changes of case. Digits stay with the word before.
func Words(identifier string) Name {
	var name Name
	for part := range strings.FieldsFuncSeq(identifier, isSeparator) {
		letters, start := []rune(part), 0
		for i := 1; i < len(letters); i++ {
			endsAcronym := i+1 < len(letters) && unicode.IsLower(letters[i+1])
			afterDigit := unicode.IsDigit(letters[i-1]) && part != strings.ToUpper(part)
			if unicode.IsUpper(letters[i]) && (unicode.IsLower(letters[i-1]) || afterDigit || endsAcronym) {
				name = append(name, strings.ToLower(string(letters[start:i])))
				start = i
			}
		}
		name = append(name, strings.ToLower(string(letters[start:])))
	}
	if len(name) == 0 {
		return Name{"x"}
	}
	return name
}

func isSeparator(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// With gives the name followed by more words.
func (n Name) With(words ...string) Name { return append(n[:len(n):len(n)], words...) }

// Snake gives user_by_id.
func (n Name) Snake() string { return strings.Join(n, "_") }

// Screaming gives USER_BY_ID.
func (n Name) Screaming() string { return strings.ToUpper(n.Snake()) }

// Pascal gives UserById, or UserByID if initialisms has id.
func (n Name) Pascal(initialisms map[string]bool) string {
	var joined strings.Builder
	for _, word := range n {
		switch stem, plural := strings.CutSuffix(word, "s"); {
		case initialisms[word]:
			joined.WriteString(strings.ToUpper(word))
		case plural && initialisms[stem]:
			joined.WriteString(strings.ToUpper(stem) + "s")
		default:
			letters := []rune(word)
			joined.WriteString(string(unicode.ToUpper(letters[0])) + string(letters[1:]))
		}
	}
	return joined.String()
}

// Camel is Pascal with the first word in lower case.
func (n Name) Camel(initialisms map[string]bool) string { return n[0] + n[1:].Pascal(initialisms) }

// without drops a prefix, if the name has it and a word that starts with a letter would remain.
func (n Name) without(prefix Name) Name {
	if len(n) > len(prefix) && n[:len(prefix)].Snake() == prefix.Snake() && unicode.IsLetter([]rune(n[len(prefix)])[0]) {
		return n[len(prefix):]
	}
	return n
}
