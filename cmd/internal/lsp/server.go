// Package lsp speaks the Language Server Protocol. It only translates: package
// editor has the answers.
package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime/debug"

	"github.com/sourcegraph/jsonrpc2"
	protocol "github.com/tliron/glsp/protocol_3_16"
)

// A server answers one editor. Messages are handled one at a time and in order,
// so an answer is always about the text that the editor had when it asked.
type server struct {
	*workspace
	version string
	log     io.Writer
	// What the editor said that it can do.
	snippets, refreshesHints bool
	started, shutDown        bool
}

// ErrUnannounced is the end of a session in which the editor never said "shutdown".
var ErrUnannounced = errors.New("the editor left without shutting the server down")

// Serve answers the editor at the other end of a stream until it leaves.
func Serve(ctx context.Context, stream io.ReadWriteCloser, log io.Writer, version string) error {
	s := &server{workspace: newWorkspace(), version: version, log: log}
	codec := &limitedCodec{}
	conn := jsonrpc2.NewConn(ctx, jsonrpc2.NewBufferedStream(stream, codec), jsonrpc2.HandlerWithError(s.handle).SuppressErrClosed())
	s.publish(ctx, conn)
	s.closeBooks()
	if codec.refusal != nil {
		return codec.refusal
	} else if !s.shutDown {
		return ErrUnannounced
	}
	return nil
}

type method func(s *server, params json.RawMessage) (any, error)

// typed decodes a method's parameters.
func typed[Params any](answer func(*server, Params) (any, error)) method {
	return func(s *server, raw json.RawMessage) (any, error) {
		var params Params
		if err := json.Unmarshal(raw, &params); err != nil {
			return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: err.Error()}
		}
		return answer(s, params)
	}
}

var methods = map[string]method{
	"initialize":                      typed((*server).initialize),
	"shutdown":                        typed((*server).shutdown),
	"textDocument/didOpen":            typed((*server).didOpen),
	"textDocument/didChange":          typed((*server).didChange),
	"textDocument/didClose":           typed((*server).didClose),
	"textDocument/didSave":            typed((*server).didSave),
	"workspace/didChangeWatchedFiles": typed((*server).didChangeFiles),
	"textDocument/codeAction":         aboutDocument(question.codeActions),
	"textDocument/completion":         aboutDocument(question.completion),
	"textDocument/hover":              aboutDocument(question.hover),
	"textDocument/definition":         aboutDocument(question.definition),
	"textDocument/references":         aboutDocument(question.references),
	"textDocument/documentSymbol":     aboutDocument(question.outline),
	"workspace/symbol":                typed((*server).symbols),
	"textDocument/inlayHint":          aboutDocument(question.hints),
	"textDocument/prepareRename":      aboutDocument(question.prepareRename),
	"textDocument/rename":             aboutDocument(question.rename),
	"textDocument/formatting":         aboutDocument(question.format),
	"workspace/textDocumentContent":   typed((*server).bundledText),
	"rulewright/book":                 aboutDocument(question.bookFolder),
}

// The protocol's own error codes.
const (
	codeNotInitialized = -32002
	codeRequestFailed  = -32803
)

func (s *server) handle(_ context.Context, conn *jsonrpc2.Conn, request *jsonrpc2.Request) (result any, err error) {
	defer s.survive(&err)
	answer := methods[request.Method]
	switch {
	case request.Method == "exit":
		return nil, conn.Close()
	case request.Notif && (answer == nil || !s.started || s.shutDown):
		return nil, nil
	case s.shutDown:
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest, Message: "the server has been shut down"}
	case !s.started && request.Method != "initialize":
		return nil, &jsonrpc2.Error{Code: codeNotInitialized, Message: "the server has not been initialized"}
	case answer == nil:
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeMethodNotFound, Message: "there is no method " + request.Method}
	}
	params := json.RawMessage("null")
	if request.Params != nil {
		params = *request.Params
	}
	result, err = answer(s, params)
	if _, coded := errors.AsType[*jsonrpc2.Error](err); err != nil && !coded {
		err = &jsonrpc2.Error{Code: codeRequestFailed, Message: err.Error()}
	}
	return result, err
}

// survive lets a fault of ours cost the writer one answer, and not the checker.
func (s *server) survive(err *error) {
	if fault := recover(); fault != nil {
		fmt.Fprintf(s.log, "rulewright: %v\n%s", fault, debug.Stack())
		*err = &jsonrpc2.Error{Code: jsonrpc2.CodeInternalError, Message: fmt.Sprint(fault)}
	}
}

// initializeParams has the little that is read of them. Inlay hints are newer than glsp's types.
type initializeParams struct {
	RootURI          string
	WorkspaceFolders []protocol.WorkspaceFolder
	Capabilities     struct {
		TextDocument struct {
			Completion struct{ CompletionItem struct{ SnippetSupport bool } }
		}
		Workspace struct{ InlayHint struct{ RefreshSupport bool } }
	}
}

func (s *server) initialize(params initializeParams) (any, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.started = true
	s.snippets = params.Capabilities.TextDocument.Completion.CompletionItem.SnippetSupport
	s.refreshesHints = params.Capabilities.Workspace.InlayHint.RefreshSupport
	s.roots = []string{params.RootURI}
	for _, folder := range params.WorkspaceFolders {
		s.roots = append(s.roots, folder.URI)
	}
	type object = map[string]any
	return object{
		"serverInfo": object{"name": "rulewright", "version": s.version},
		"capabilities": object{
			"positionEncoding":           "utf-16",
			"textDocumentSync":           object{"openClose": true, "change": protocol.TextDocumentSyncKindFull, "save": true},
			"completionProvider":         object{"triggerCharacters": []string{"[", "{", "#", ".", "·", ":", ";"}},
			"codeActionProvider":         object{"codeActionKinds": []string{protocol.CodeActionKindQuickFix}},
			"renameProvider":             object{"prepareProvider": true},
			"hoverProvider":              true,
			"definitionProvider":         true,
			"referencesProvider":         true,
			"documentSymbolProvider":     true,
			"workspaceSymbolProvider":    true,
			"inlayHintProvider":          true,
			"documentFormattingProvider": true,
		},
	}, nil
}

func (s *server) shutdown(any) (any, error) {
	s.shutDown = true
	return nil, nil
}
