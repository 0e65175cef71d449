package tomledit

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
)

func TestAChangeLeavesTheRestAsItWasTyped(t *testing.T) {
	first := func(root *Node) *Node { return root.Items("k")[0] }
	field := Table{{"name", "b"}, {"list", true}}
	for _, c := range []struct {
		before string
		change func(*Node)
		after  string
	}{
		{"a = 'x' # mine\n", func(n *Node) { n.Set("a", "y") }, "a = 'y' # mine\n"},
		{"a = 'x'", func(n *Node) { n.Set("a", "it's\x7f") }, `a = "it's\u007F"`},
		{"a = 1 # one\nc = 3", func(n *Node) { n.Set("b", []string{"x"}, "a") }, "a = 1 # one\nb = [\"x\"]\nc = 3"},
		{"#:schema s\n[t]\n", func(n *Node) { n.Set("a", 1); n.Get("t").Set("größe", 2) }, "#:schema s\na = 1\n[t]\n\"größe\" = 2\n"},
		{"k = [{ a = 1 }]", func(n *Node) { first(n).Set("b", 2); first(n).Get("a").SetKey("c") }, "k = [{ c = 1, b = 2 }]"},
		{"k = [{ a = 1, b.c = 2 }]", func(n *Node) { first(n).Get("b").Remove() }, "k = [{ a = 1 }]"},
		{"k = ['a', 'b'] # two", func(n *Node) { first(n).Remove() }, "k = ['b'] # two"},
		{"k = [\n  # A\n  { a = 1 }, # one\n  # B\n  { b = 2 },\n]", func(n *Node) { first(n).Remove() }, "k = [\n  # B\n  { b = 2 },\n]"},
		{
			"n = 1\n\n# K\n[[k]]\na = 1\n\n# V\n[[v]]\n\n# F\n[[k.f]]\nb = 2\n", func(n *Node) { first(n).Remove() },
			"n = 1\n\n# V\n[[v]]\n",
		},
		{"# The file.\n[[k]]\na = 1\n", func(n *Node) { first(n).Remove() }, "# The file.\n"},
		{"t = '''\n# text'''\n[[k]]\n", func(n *Node) { first(n).Remove() }, "t = '''\n# text'''\n"},
		{"a = 1", func(n *Node) { n.Append("k", field) }, "a = 1\n\n[[k]]\nname = \"b\"\nlist = true\n"},
		{"[[k]]\n[[v]]\n", func(n *Node) { first(n).Append("f", field) }, "[[k]]\nf = [\n  { name = \"b\", list = true },\n]\n[[v]]\n"},
		{
			"[[k]]\n[[k.f]]\na = 1 # one\n\n# V\n[[v]]\n", func(n *Node) { first(n).Append("f", field) },
			"[[k]]\n[[k.f]]\na = 1 # one\n\n[[k.f]]\nname = \"b\"\nlist = true\n\n# V\n[[v]]\n",
		},
		{"k = [\n  1 # one\n]", func(n *Node) { n.Append("k", 2) }, "k = [\n  1, # one\n  2,\n]"},
		{"k = 'a'\nl = ['a']", func(n *Node) { n.Append("k", "b"); n.Append("l", "b") }, "k = ['a', \"b\"]\nl = ['a', \"b\"]"},
		{"k = [\n  { a = 1 }, # a guess\n]", func(n *Node) { first(n).RemoveRemark() }, "k = [\n  { a = 1 },\n]"},
	} {
		root, err := Parse(c.before)
		if err != nil {
			t.Fatal(err)
		}
		if c.change(root); root.File() != c.after {
			t.Errorf("%q became %q, not %q", c.before, root.File(), c.after)
		}
	}
}

const awkward = `# The file.
name = "a # b" # c
dotted.one = 1
dotted . "two" = [ [], [1, [2]] , ]

[[kind]] # first
  head = [ # opens
    'a' # one
    , "b]", 'c'
    , ]
  field = [{ name = "x", set = { a = 1, b.c = 2 } }, {}, { name = '''y''' }
  ]
  text = """
# no comment
[[kind]]"""
[other.deep]
[[kind.line]]
form = "{a}"
[kind.line.set]
a = 1
[[ kind ]]
last = { a = [
  1,
], b = 2 }`

// plain gives what a node holds, with every single value as a text.
func plain(n *Node) any {
	table, items := map[string]any{}, []any{}
	for _, child := range n.children {
		table[child.Key], items = plain(child), append(items, plain(child))
	}
	if n.form == single {
		return n.text
	} else if n.IsTable() {
		return table
	}
	return items
}

func TestTheFileSaysWhatTheNodesDoAfterAnyChanges(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		root, _ := Parse(awkward)
		for step := range 8 {
			before, text := root.File(), strings.Repeat(`é"'\`, random.IntN(3))
			switch node := root.file.nodes[random.IntN(len(root.file.nodes))]; {
			case node.removed:
			case random.IntN(2) == 0:
				node.Remove()
			case node.IsTable():
				node.Set(string(rune('a'+step)), text)
			case node.form == single:
				node.SetText(text)
			}
			again, err := Parse(root.File())
			if err != nil || !reflect.DeepEqual(plain(again), plain(root)) {
				t.Fatalf("seed %d: %v\n%s\nbecame\n%s", seed, err, before, root.File())
			}
		}
	}
}

func TestAnyTextIsReadBack(t *testing.T) {
	for _, text := range []string{"", `"\`, "a\nb\t\r\x00\x7f\u0085", "'''", "größe 😀"} {
		var read map[string]string
		if err := toml.Unmarshal([]byte(keyLiteral(text)+" = "+Literal(text)), &read); err != nil || read[text] != text {
			t.Errorf("%q is read as %q: %v", text, read, err)
		}
	}
}
