package main

import (
	"bytes"
	"encoding/json"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/rulewright/rulewright/"

// mayImport has, for each top folder, the others that its code may import.
var mayImport = map[string][]string{
	"schema":   nil,
	"internal": {"schema"},
	"dsl":      {"schema", "internal"},
	"compiler": {"dsl", "schema", "internal"},
	"site":     {"dsl", "schema", "internal"},
	"content":  nil,
	"themes":   nil,
	"cmd":      {"schema", "dsl", "compiler", "site", "content", "themes", "internal"},
}

type listedPackage struct {
	ImportPath, Name, Export string
	Imports                  []string
	Standard                 bool
}

// listPackages returns the project's packages and all that they import, by path.
func listPackages(t *testing.T) map[string]listedPackage {
	args := []string{"list", "-deps", "-export", "-json=ImportPath,Name,Export,Imports,Standard"}
	for folder := range mayImport {
		args = append(args, module+folder+"/...")
	}
	out, err := exec.Command("go", args...).Output()
	if err != nil {
		t.Fatal(err)
	}
	packages := map[string]listedPackage{}
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var p listedPackage
		if err := decoder.Decode(&p); err != nil {
			t.Fatal(err)
		}
		packages[p.ImportPath] = p
	}
	return packages
}

// topFolder is empty for a package that is not ours.
func topFolder(path string) string {
	rest, ours := strings.CutPrefix(path, module)
	if !ours {
		return ""
	}
	folder, _, _ := strings.Cut(rest, "/")
	return folder
}

func TestEachFolderImportsOnlyWhatItMay(t *testing.T) {
	packages := listPackages(t)
	for path, p := range packages {
		from := topFolder(path)
		if from == "" {
			continue
		}
		for _, imported := range p.Imports {
			switch to := topFolder(imported); {
			case to != "" && to != from && !slices.Contains(mayImport[from], to),
				to == "" && from == "schema" && !packages[imported].Standard,
				strings.Contains(imported, "/blevesearch/") && from != "site":
				t.Errorf("%s imports %s", path, imported)
			}
		}
	}
}

func TestNoExportedSignatureNamesALibrarysType(t *testing.T) {
	packages := listPackages(t)
	imports := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(packages[path].Export)
	})
	for path, p := range packages {
		if topFolder(path) == "" || p.Name == "main" || strings.Contains(path, "/internal/") {
			continue
		}
		loaded, err := imports.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range loaded.Scope().Names() {
			if !token.IsExported(name) {
				continue
			}
			walk := typeWalk{seen: map[types.Type]bool{}, foreign: func(named *types.TypeName) {
				if !packages[named.Pkg().Path()].Standard {
					t.Errorf("%s.%s exposes %s.%s", path, name, named.Pkg().Path(), named.Name())
				}
			}}
			walk.visit(loaded.Scope().Lookup(name).Type())
		}
	}
}

// A typeWalk finds the types from outside the project that a caller can reach.
type typeWalk struct {
	seen    map[types.Type]bool
	foreign func(*types.TypeName)
}

func (w typeWalk) visit(t types.Type) {
	if w.seen[t] {
		return
	}
	w.seen[t] = true
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		for argument := range t.TypeArgs().Types() {
			w.visit(argument)
		}
		if pkg := t.Obj().Pkg(); pkg != nil && topFolder(pkg.Path()) == "" {
			w.foreign(t.Obj())
			return
		}
		for method := range t.Methods() {
			w.member(method, false)
		}
		w.visit(t.Underlying())
	case *types.Struct:
		for field := range t.Fields() {
			w.member(field, field.Embedded())
		}
	case *types.Interface:
		for method := range t.Methods() {
			w.member(method, false)
		}
	case *types.Signature:
		for _, v := range slices.AppendSeq(slices.Collect(t.Params().Variables()), t.Results().Variables()) {
			w.visit(v.Type())
		}
	case *types.Map:
		w.visit(t.Key())
		w.visit(t.Elem())
	case interface{ Elem() types.Type }:
		w.visit(t.Elem())
	}
}

func (w typeWalk) member(member types.Object, embedded bool) {
	if member.Exported() || embedded {
		w.visit(member.Type())
	}
}
