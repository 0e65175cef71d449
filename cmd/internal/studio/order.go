package studio

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/editor"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/schema"
)

// reorder puts the chapters of one folder in the order of the request's paths, and gives any new names by the old.
// Numbered files trade their numbers. Where that will not do, each chapter states its place in its front matter.
func (s *Session) reorder(before *edition, r Request) (Reply, error) {
	if names := tradeNumbers(r.Paths); len(names) > 0 {
		if changes := s.rename(names); s.onlyOrders(before.Book, changes, r.Paths, names) {
			return Reply{names, changes}, nil
		}
	}
	changes := Files{}
	pages := slices.DeleteFunc(ownChapters(before.Book), func(c schema.Chapter) bool { return !c.FolderPage })
	for i, name := range r.Paths {
		// What a folder's page states is the place of its folder.
		if slices.ContainsFunc(pages, func(c schema.Chapter) bool { return c.File == name }) {
			continue
		}
		var err error
		if changes[name], err = s.rewrite(name, func(front, body string) string { return stateOrder(front, i+1) + body }); err != nil {
			return Reply{}, err
		}
	}
	if !s.onlyOrders(before.Book, changes, r.Paths, nil) {
		return Reply{}, errors.New("nothing was moved, since these chapters cannot stand in that order: a folder's own page comes first")
	}
	return Reply{map[string]string{}, changes}, nil
}

var orderLine = lazy.Regexp(`(?m)^(nav_order|order|weight):.*`)

func stateOrder(front string, place int) string {
	if orderLine.MatchString(front) {
		return orderLine.ReplaceAllString(front, fmt.Sprintf("$1: %d", place))
	}
	return fmt.Sprintf("%sorder: %d\n---\n", cmp.Or(strings.TrimSuffix(front, "---\n"), "---\n"), place)
}

// tradeNumbers returns the names that change, or none unless each file has a number.
func tradeNumbers(order []string) map[string]string {
	var numbers []string
	for _, name := range order {
		match := numbered.FindStringSubmatch(path.Base(name))
		if match == nil {
			return nil
		}
		numbers = append(numbers, match[1])
	}
	slices.SortFunc(numbers, func(a, b string) int { return strings.Compare(fmt.Sprintf("%03s", a), fmt.Sprintf("%03s", b)) })
	names := map[string]string{}
	for i, name := range order {
		folder, base := path.Split(name)
		if next := folder + numbers[i] + strings.TrimLeft(base, "0123456789"); next != name {
			names[name] = next
		}
	}
	return names
}

// linkedFile matches a link's start, and the last part of the path that it names.
var linkedFile = lazy.Regexp(`((?:\]\(<?|\[\[|\]: +<?)(?:[^\n()<>\[\]|#:]*/)?)([^\r\n()<>\[\]|#/"\\]*[^\s()<>\[\]|#/"\\])`)

// rename returns the changes that give files new names, in the chapters' links too.
func (s *Session) rename(names map[string]string) Files {
	changes, spellings := Files{}, map[string]string{}
	for old, next := range names {
		changes[old] = nil
		for _, ending := range []string{"", path.Ext(old)} {
			from, to := strings.TrimSuffix(path.Base(old), ending), strings.TrimSuffix(path.Base(next), ending)
			spellings[from], spellings[url.PathEscape(from)] = to, url.PathEscape(to)
		}
	}
	for name, file := range s.files {
		if !isChapter(name) {
			continue
		}
		data := linkedFile.ReplaceAllFunc(file.Data, func(link []byte) []byte {
			parts := linkedFile.FindStringSubmatch(string(link))
			return []byte(parts[1] + cmp.Or(spellings[parts[2]], parts[2]))
		})
		if names[name] != "" || !bytes.Equal(data, file.Data) {
			changes[cmp.Or(names[name], name)] = append([]byte{}, data...)
		}
	}
	return changes
}

// onlyOrders reports whether some changes give an order, and lose no file, shift no id and break no link.
func (s *Session) onlyOrders(before *editor.Book, changes Files, order []string, names map[string]string) bool {
	after, err := s.with(changes)
	if err != nil || len(changed(s.files, changes)) != len(s.files) || len(after.Result.Diagnostics) > len(before.Result.Diagnostics) {
		return false
	}
	ids := map[string]string{}
	for _, chapter := range ownChapters(before) {
		ids[cmp.Or(names[chapter.File], chapter.File)] = chapter.ID
	}
	for _, chapter := range ownChapters(after) {
		if ids[chapter.File] != chapter.ID {
			return false
		} else if len(order) > 0 && chapter.File == cmp.Or(names[order[0]], order[0]) {
			order = order[1:]
		}
	}
	return len(order) == 0
}
