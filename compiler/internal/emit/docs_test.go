package emit_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rulewright/rulewright/schema"
)

func TestTheConsumersInTheDocs(t *testing.T) {
	book, want := bundled(t, "heartlands"), ""
	for _, e := range book.Entries["technique"] {
		if e.Fields["activation"].(schema.Phrase).Value == "Reaction" &&
			slices.Contains([]any{"at-will", "Awakening", "Intent"}, e.Fields["band"]) {
			want += fmt.Sprintln(e.Name, e.Fields["cost"])
		}
	}
	if want == "" {
		t.Fatal("the book has no such technique")
	}
	docs := read(t, repository+"/docs/tools.md")
	for language, run := range map[string]func(p project, code string) string{
		"go": func(p project, code string) string {
			p.write("go.mod", "module mytool\n\ngo 1.21\n")
			p.write("main.go", code)
			return p.run("go", "run", ".")
		},
		"ts": func(p project, code string) string {
			p.write("main.ts", code)
			p.write("console.d.ts", "declare const console: { log(...values: unknown[]): void };")
			p.tsc("--resolveJsonModule", "main.ts", "console.d.ts")
			return p.run("node", "main.js")
		},
		"sh": func(p project, code string) string {
			words := strings.Split(code, "'")
			return p.run("jq", slices.Concat(strings.Fields(words[0])[1:], words[1:2], strings.Fields(words[2]))...)
		},
	} {
		t.Run(language, func(t *testing.T) {
			p := newProject(t)
			p.build("dist", book)
			_, code, _ := strings.Cut(docs, "```"+language+"\n")
			code, _, _ = strings.Cut(code, "```")
			sameLines(t, run(p, code), want)
		})
	}
}

func TestTheViewInTheDocs(t *testing.T) {
	p := newProject(t)
	p.build("dist", bundled(t, "heartlands"))
	_, code, _ := strings.Cut(read(t, repository+"/docs/data.md"), "```js\n")
	code, _, _ = strings.Cut(code, "```")
	p.write("main.js", code)
	sameLines(t, p.run("node", "main.js"), "2 ready, 2 to come\n")
}

func TestTheDocsNameEveryKey(t *testing.T) {
	book := empty()
	book.Tables = []schema.Table{{ID: "rolls", Fields: []schema.Field{{Name: "text", Type: schema.TypeRoll}}}}
	type object struct{ Properties map[string]any }
	var document struct {
		object
		Defs map[string]object `json:"$defs"`
	}
	if err := json.Unmarshal(filesOf(t, book)["data/rules.schema.json"], &document); err != nil || len(document.Defs) == 0 {
		t.Fatal(err)
	}
	document.Defs["the root"] = document.object
	named := regexp.MustCompile("`[a-z_]+`").FindAllString(read(t, repository+"/docs/data.md"), -1)
	for name, def := range document.Defs {
		for key := range def.Properties {
			if !slices.Contains(named, "`"+key+"`") {
				t.Errorf("docs/data.md does not name %s of %s", key, name)
			}
		}
	}
}
