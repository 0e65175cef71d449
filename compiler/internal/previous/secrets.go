package previous

import (
	"iter"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/rulewright/rulewright/compiler/internal/layer"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/letters"
)

const (
	// shortestSentence is in words. Less than that, such as a range or a price, is in many a note by chance.
	shortestSentence = 3
	// longestPhrase is how many words a phrase is known by.
	longestPhrase = 6
)

// secrets has, by their keys, the words that a book keeps from its readers.
type secrets struct {
	// sentences are those of comments and of notes that are left out. A heading or a cell is one too.
	sentences map[string]bool
	// phrases are private even as a part of a longer sentence.
	phrases map[string]bool
	// files has the chapters that are left out.
	files map[chapterFile]bool
}

type chapterFile struct{ book, name string }

// A privateText is a comment, or a whole chapter that is left out.
type privateText struct {
	file chapterFile
	text string
}

func privateTexts(layers []*layer.Layer) (texts []privateText) {
	for i, l := range layers {
		book := bookKey(l.Book.Title, i == len(layers)-1)
		for _, chapter := range l.Unpublished() {
			texts = append(texts, privateText{chapterFile{book, chapter.Path}, chapter.Source.Text})
		}
		for name, text := range l.Book.Excluded(l.Book.Files) {
			texts = append(texts, privateText{chapterFile{book, name}, text})
		}
		for _, chapter := range l.Chapters {
			for _, comment := range chapter.Source.Comments() {
				texts = append(texts, privateText{text: chapter.Source.Text[comment.Start:comment.End]})
			}
		}
	}
	return texts
}

type knownSecrets struct {
	texts []privateText
	secrets
}

// secretsOf returns a set that the caller may add sentences and phrases to.
func (c *Cache) secretsOf(texts []privateText) secrets {
	known := c.secrets.Load()
	if known == nil || !slices.Equal(known.texts, texts) {
		known = &knownSecrets{texts, readSecrets(texts)}
		c.secrets.Store(known)
	}
	return secrets{maps.Clone(known.sentences), maps.Clone(known.phrases), known.files}
}

func readSecrets(texts []privateText) secrets {
	s := secrets{map[string]bool{}, map[string]bool{}, map[chapterFile]bool{}}
	for _, private := range texts {
		s.addText(private.text)
		if name := path.Base(private.file.name); private.file.name != "" {
			s.files[private.file] = true
			s.addText(strings.TrimSuffix(name, path.Ext(name)))
			continue
		}
		for sentence := range sentences(flattened(private.text)) {
			s.addPhrase(sentence)
		}
	}
	return s
}

// bookKey tells a base by its title. The book's own may change with its edition.
func bookKey(title string, own bool) string {
	if own {
		return ""
	}
	return title
}

// addText takes a line's end both for the end of a sentence, as after a heading, and for a space.
func (s secrets) addText(text string) {
	text = flattened(text)
	for _, reading := range []string{text, strings.ReplaceAll(text, "\n", "\n\n")} {
		for sentence := range sentences(reading) {
			s.sentences[key(sentence)] = true
		}
	}
}

func (s secrets) addPhrase(text string) {
	if all := words(text); strings.ContainsFunc(text, unicode.IsLetter) {
		s.phrases[strings.Join(all[:min(len(all), longestPhrase)], " ")] = true
	}
}

// hasName reports whether private text has a name as a heading, a title or the like.
func (s secrets) hasName(name string) bool {
	for part := range sentences(name) {
		if k := key(part); k != "" && !s.sentences[k] {
			return false
		}
	}
	return key(name) != ""
}

// hasSentence reports whether a sentence is private, or holds a private phrase that kept does not.
func (s secrets) hasSentence(sentence string, kept func() string) bool {
	all := words(flattened(sentence))
	// In a script with no spaces, a sentence looks like one word.
	if s.sentences[strings.Join(all, " ")] && (len(all) >= shortestSentence || strings.ContainsFunc(sentence, letters.IsUnspaced)) {
		return true
	}
	for start := range all {
		for end := start + 1; end <= min(len(all), start+longestPhrase); end++ {
			if phrase := strings.Join(all[start:end], " "); s.phrases[phrase] && !strings.Contains(kept(), " "+phrase+" ") {
				return true
			}
		}
	}
	return false
}

// unspoken is what differs between a text as it is written and as it is compiled: a link's target, and tags.
var unspoken = lazy.Regexp(`\[\[[^\[\]|\n]*\||\]\([^()\n]*\)|</?[a-zA-Z][^<>\n]*>|\{[%:][^{}\n]*\}`)

func flattened(text string) string {
	if !strings.ContainsAny(text, "[<{") {
		return text
	}
	return unspoken.ReplaceAllString(text, "")
}

// sentences yields a text in pieces that add up to it. A piece ends with a sentence, a label, a cell or a block.
func sentences(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := 0
		for at, r := range text {
			end := at + len(string(r))
			switch r {
			case '.', '!', '?', ':', ';':
				if rest := strings.TrimLeft(text[end:], `*_"'”’)`); rest != "" && rest[0] > ' ' {
					continue
				}
			case '\n':
				if rest := strings.TrimLeft(text[end:], " \t"); rest != "" && !strings.ContainsRune("\n#>-+*|", rune(rest[0])) {
					continue
				}
			case '|', '·', '。', '！', '？':
			default:
				continue
			}
			if !yield(text[start:end]) {
				return
			}
			start = end
		}
		yield(text[start:])
	}
}

func words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !letters.InWord(r) })
}

// key is the same for the same words, whatever their marks, capitals and line ends.
func key(text string) string { return strings.Join(words(text), " ") }
