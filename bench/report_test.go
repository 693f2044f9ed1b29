// Package bench_test measures calls and generation. Run: go test ./bench -run '^$' -bench . -benchtime 1x
package bench_test

import (
	"fmt"
	"strings"
)

// table prints its rows as Markdown, the form in which docs/performance.md has them.
func table(head string, rows ...string) {
	fmt.Printf("\n| %s |\n|%s\n", head, strings.Repeat(" --- |", strings.Count(head, "|")+1))
	for _, row := range rows {
		fmt.Printf("| %s |\n", row)
	}
	fmt.Println()
}
