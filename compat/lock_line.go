package compat

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/piergen/piergen/ir"
)

const maxTypeDepth = 2000

var lockToken = regexp.MustCompile(`"(\\.|[^"\\])*"|\.\.\.|[-+./\pL\pN_$]+|\S`)

// lockLine reads the words of one line. After the first misfit it gives zeros.
type lockLine struct {
	words []string
	bad   bool
	depth int
	// named collects the types that refer to a declaration, whose kind is known only at the end.
	named *[]*ir.Type
}

func (l *lockLine) next() string {
	if l.bad = l.bad || len(l.words) == 0; l.bad {
		return ""
	}
	word := l.words[0]
	l.words = l.words[1:]
	return word
}

func (l *lockLine) accept(word string) bool {
	found := !l.bad && len(l.words) > 0 && l.words[0] == word
	if found {
		l.words = l.words[1:]
	}
	return found
}

func (l *lockLine) require(holds bool) { l.bad = l.bad || !holds }

func (l *lockLine) name() string {
	word := l.next()
	l.require(identifier.MatchString(word))
	return word
}

func (l *lockLine) count(word string) int64 {
	number, err := strconv.ParseInt(word, 10, 48)
	l.require(err == nil && number >= 0)
	return number
}

func (l *lockLine) quoted(word string) string {
	text, err := strconv.Unquote(word)
	l.require(err == nil)
	return text
}

func (l *lockLine) value() ir.Value {
	word := l.next()
	if strings.HasPrefix(word, `"`) {
		text := l.quoted(word)
		return ir.Value{Text: &text}
	}
	var value ir.Value
	l.require(value.UnmarshalJSON([]byte(word)) == nil)
	return value
}

func (l *lockLine) figure() (figure ir.PerModel) {
	parts := strings.Split(l.next(), "/")
	l.require(len(figure)%len(parts) == 0)
	for model := range figure {
		figure[model] = l.count(parts[model*len(parts)/len(figure)])
	}
	return figure
}

func (l *lockLine) cType() *ir.Type {
	l.depth++
	defer func() { l.depth-- }()
	l.require(l.depth < maxTypeDepth)
	t := &ir.Type{Kind: ir.KindVoid, Const: l.accept("const")}
	switch word := l.next(); {
	case l.bad || word == "void":
	case word == "*":
		t.Kind, t.Elem = ir.KindPointer, l.cType()
	case word == "[":
		t.Kind, t.Len = ir.KindArray, l.count(l.next())
		l.require(l.accept("]"))
		t.Elem = l.cType()
	case word == "(":
		t.Kind, t.Func = ir.KindFunc, l.signature()
	case word[0] == '"':
		t.Kind, t.Name = ir.KindUnsupported, l.quoted(word)
		if _, isScalar := ir.ScalarOf(t.Name); isScalar {
			t.Kind = ir.KindScalar
		}
	default:
		t.Name, *l.named = word, append(*l.named, t)
	}
	return t
}

func (l *lockLine) signature() *ir.Func {
	signature := &ir.Func{}
	for !l.bad && !l.accept(")") {
		l.require(len(signature.Params) == 0 || l.accept(","))
		if l.accept("...") {
			signature.Variadic = true
			continue
		}
		param := &ir.Param{Unnamed: len(l.words) < 2 || l.words[1] != ":"}
		if !param.Unnamed {
			param.Name = l.name()
			l.next()
		}
		param.Type = l.cType()
		signature.Params = append(signature.Params, param)
	}
	if l.accept("@") {
		signature.Convention = l.name()
	}
	signature.Result = l.cType()
	return signature
}
