package goemit

import (
	"fmt"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/piergen/piergen/emit"
)

// code is a type, an expression or a simple statement. Its only import can be unsafe, which jennifer is
// told about. It holds identifiers and the generator's own strings, never a header's prose.
func code(format string, args ...any) *jen.Statement {
	before, after, usesUnsafe := strings.Cut(fmt.Sprintf(format, args...), "unsafe.")
	if !usesUnsafe || before != "" && isWordByte(before[len(before)-1]) {
		return jen.Id(fmt.Sprintf(format, args...))
	}
	return jen.Id(before).Qual("unsafe", after)
}

func isWordByte(b byte) bool {
	return b == '_' || b >= '0' && b <= '9' || b|0x20 >= 'a' && b|0x20 <= 'z'
}

func codes(texts []string) []jen.Code {
	return emit.Map(texts, func(text string) jen.Code { return code("%s", text) })
}

// doc adds a comment to a file or a block.
func doc(group *jen.Group, paragraphs ...string) {
	for _, line := range emit.DocLines(paragraphs...) {
		if strings.HasPrefix(strings.TrimSpace(line), "+build") {
			line = strings.Replace(line, "+build", `"+build"`, 1) // Else gofmt makes it a build constraint.
		}
		group.Comment(strings.TrimRight("// "+line, " "))
	}
}

// about adds a declaration's doc comment, after an empty line. Go wants it to start with the name, so a
// sentence that does leads the first paragraph.
func about(group *jen.Group, lead string, paragraphs ...string) {
	group.Line()
	if len(paragraphs) > 0 && paragraphs[0] != "" {
		lead, paragraphs = lead+"\n"+paragraphs[0], paragraphs[1:]
	}
	doc(group, append([]string{lead}, paragraphs...)...)
}

// function is a function's or a method's declaration.
type function struct {
	receiver, name  string
	params, results []string
}

func (f function) head() *jen.Statement {
	head := jen.Func()
	if f.receiver != "" {
		head.Params(code("%s", f.receiver))
	}
	head.Id(f.name).Params(codes(f.params)...)
	if len(f.results) > 0 {
		head.Params(codes(f.results)...)
	}
	return head
}

func (f function) declare(file *jen.File, body ...jen.Code) { file.Add(f.head().Block(body...)) }

func returnIf(condition string, results ...string) *jen.Statement {
	return jen.If(code("%s", condition)).Block(jen.Return(codes(results)...))
}

// lines is a composite literal with one element a line.
func lines(typeName string, elements []string) *jen.Statement {
	return code("%s", typeName).Custom(jen.Options{Open: "{", Close: "}", Separator: ",", Multi: true}, codes(elements)...)
}

// call keeps a long argument list readable by giving each argument a line.
func call(callee string, args []string) string {
	if joined := emit.Join(args); len(callee)+len(joined) < emit.LineWidth || len(args) < 2 {
		return callee + "(" + joined + ")"
	}
	return callee + "(\n" + strings.Join(args, ",\n") + ",\n)"
}
