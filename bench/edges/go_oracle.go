// Prints what go/types says each call and composite literal in some files refers to.
// Usage: go run go_oracle.go <root>, with the files' paths as a JSON list on standard input.
package main

import (
	"encoding/json"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"log"
	"os"
	"path/filepath"
	"slices"
)

type target struct {
	Path       string `json:"path"`
	Name       string `json:"name"`
	IsCallable bool   `json:"isCallable"`
}

type call struct {
	Path    string   `json:"path"`
	Name    string   `json:"name"`
	Targets []target `json:"targets"`
}

var (
	fileSet = token.NewFileSet()
	imports = importer.ForCompiler(fileSet, "source", nil)
)

func main() {
	root := os.Args[1]
	var paths, folders []string
	if err := json.NewDecoder(os.Stdin).Decode(&paths); err != nil {
		log.Fatal(err)
	}
	for _, path := range paths {
		folders = append(folders, filepath.Join(root, filepath.Dir(path)))
	}
	slices.Sort(folders)

	calls := []call{}
	for _, folder := range slices.Compact(folders) {
		// Imports are looked up in the module of the working directory.
		build.Default.Dir = folder
		found, _ := build.ImportDir(folder, 0)
		for _, names := range [][]string{slices.Concat(found.GoFiles, found.TestGoFiles), found.XTestGoFiles} {
			calls = append(calls, callsIn(root, folder, names)...)
		}
	}
	if err := json.NewEncoder(os.Stdout).Encode(calls); err != nil {
		log.Fatal(err)
	}
}

// callsIn checks one package. What a type error leaves unresolved is not reported.
func callsIn(root, folder string, names []string) (calls []call) {
	var files []*ast.File
	for _, name := range names {
		if file, err := parser.ParseFile(fileSet, filepath.Join(folder, name), nil, 0); err == nil {
			files = append(files, file)
		}
	}
	info := types.Info{Uses: map[*ast.Ident]types.Object{}}
	config := types.Config{Importer: imports, Error: func(error) {}}
	_, _ = config.Check(folder, fileSet, files, &info)

	pathOf := func(position token.Pos) string {
		path, err := filepath.Rel(root, fileSet.Position(position).Filename)
		if err != nil {
			return ".."
		}
		return filepath.ToSlash(path)
	}
	for _, file := range files {
		for node := range ast.Preorder(file) {
			name := calleeName(node)
			if object := info.Uses[name]; object != nil {
				found := target{pathOf(object.Pos()), object.Name(), isCallable(object)}
				calls = append(calls, call{pathOf(name.Pos()), name.Name, []target{found}})
			}
		}
	}
	return calls
}

func calleeName(node ast.Node) *ast.Ident {
	switch node := node.(type) {
	case *ast.CallExpr:
		return lastName(node.Fun)
	case *ast.CompositeLit:
		return lastName(node.Type)
	}
	return nil
}

func lastName(expression ast.Expr) *ast.Ident {
	switch node := ast.Unparen(expression).(type) {
	case *ast.Ident:
		return node
	case *ast.SelectorExpr:
		return node.Sel
	case *ast.IndexExpr:
		return lastName(node.X)
	case *ast.IndexListExpr:
		return lastName(node.X)
	}
	return nil
}

func isCallable(object types.Object) bool {
	switch object.(type) {
	case *types.Func:
		return true
	case *types.TypeName:
		_, isStruct := object.Type().Underlying().(*types.Struct)
		return isStruct
	}
	return false
}
