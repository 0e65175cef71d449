package lsp

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/evanw/esbuild/pkg/api"
	"github.com/sourcegraph/jsonrpc2"
)

// schemaSettings runs the VS Code extension's command for an open file, and returns the settings that it gives Taplo.
func (c *client) schemaSettings(open string) (settings object) {
	root, err := filepath.Abs("../../..")
	c.must(err)
	script := filepath.Join(c.TempDir(), "command.mjs")
	built := api.Build(api.BuildOptions{
		Stdin: &api.StdinOptions{ResolveDir: root, Contents: fmt.Sprintf(`import { Uri } from "vscode";
			import { storeSchemas, useSchemas } from "./cmd/vscode/schemas.js";
			const context = { extensionUri: Uri.file(%q), globalStorageUri: Uri.file(%q) };
			await storeSchemas(context);
			await useSchemas(context);`, filepath.Join(root, "docs"), filepath.Join(c.TempDir(), "Application Support"))},
		Alias:  map[string]string{"vscode": filepath.Join(root, "cmd/internal/lsp/testdata/vscode.js")},
		Bundle: true, Format: api.FormatESModule, Platform: api.PlatformNode, Outfile: script, Write: true,
	})
	out, err := exec.Command("node", script, filepath.Join(c.dir, open)).CombinedOutput()
	if err != nil || json.Unmarshal(out, &settings) != nil {
		c.Fatalf("%v %v\n%s", built.Errors, err, out)
	}
	return settings
}

func TestTaploTakesTheExtensionsSchemas(t *testing.T) {
	for _, program := range []string{"node", "taplo"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("this test needs %s on the PATH", program)
		}
	}
	c := &client{TB: t, dir: filepath.Join(t.TempDir(), "my bøøk (2)"), published: make(chan published, 1000)}
	c.save("book.toml", ours)
	schema := c.schemaSettings("book.toml")
	schema["catalogs"] = []string{}

	// Whatever Taplo asks of the web ends here.
	wall := httptest.NewServer(http.NotFoundHandler())
	defer wall.Close()
	taplo := exec.CommandContext(t.Context(), "taplo", "lsp", "stdio")
	taplo.Env = append(os.Environ(), "HTTPS_PROXY="+wall.URL, "https_proxy="+wall.URL, "NO_PROXY=", "no_proxy=")
	in, err := taplo.StdinPipe()
	c.must(err)
	out, err := taplo.StdoutPipe()
	c.must(err)
	c.must(taplo.Start())
	t.Cleanup(func() { _ = taplo.Wait() }) // the test's context has ended it
	hear := func(_ context.Context, _ *jsonrpc2.Conn, request *jsonrpc2.Request) (any, error) {
		var asked struct{ Items []any }
		if request.Method == "workspace/configuration" && json.Unmarshal(*request.Params, &asked) == nil {
			return slices.Repeat([]object{{"schema": schema}}, len(asked.Items)), nil
		}
		return nil, nil
	}
	pipes := struct {
		io.Reader
		io.WriteCloser
	}{out, in}
	c.conn = jsonrpc2.NewConn(t.Context(), jsonrpc2.NewBufferedStream(pipes, jsonrpc2.VSCodeObjectCodec{}), jsonrpc2.HandlerWithError(hear))
	defer c.conn.Close()
	c.ask("initialize", object{"capabilities": object{}, "workspaceFolders": []object{{"uri": c.uri(""), "name": "ours"}}})
	c.must(c.conn.Notify(t.Context(), "initialized", object{}))

	for name, key := range map[string]string{"book.toml": "extends", "system.toml": "vocabulary"} {
		c.must(c.conn.Notify(t.Context(), "textDocument/didOpen",
			object{"textDocument": object{"uri": c.uri(name), "languageId": "toml", "version": 1, "text": "\n"}}))
		// Taplo does not say when it has read its settings.
		for start := time.Now(); !strings.Contains(c.ask("textDocument/completion", c.at(name, 0, 0)), `"label":"`+key+`"`); {
			if time.Sleep(20 * time.Millisecond); time.Since(start) > 30*time.Second {
				t.Fatalf("Taplo never offered %s in %s, with the settings %v", key, name, schema)
			}
		}
	}
}
