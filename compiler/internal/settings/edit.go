package settings

import "slices"

// Drop takes the items that a function picks out of a key's list.
func (b *Block) Drop(key string, picks func(*Value) bool) {
	if value := b.values[key]; value != nil && slices.ContainsFunc(value.Items(), picks) {
		value.Data = slices.DeleteFunc(slices.Clone(value.Items()), picks)
	}
}

// Delete takes a key out.
func (b *Block) Delete(key string) {
	b.order = slices.DeleteFunc(b.order, func(other string) bool { return other == key })
	delete(b.values, key)
}

// Rename gives a key's value to another key.
func (b *Block) Rename(key, to string) {
	b.set(to, b.keys[key], b.values[key])
	b.Delete(key)
}

// Each visits a block and every block within it, in the file's order.
func (b *Block) Each(visit func(*Block)) {
	visit(b)
	for _, key := range b.order {
		for _, item := range b.List(key) {
			if inner, isBlock := item.Data.(*Block); isBlock {
				inner.Each(visit)
			}
		}
	}
}

// Walk visits every text of a block, however deep, with the key that holds it.
func (b *Block) Walk(visit func(key, text string)) {
	var walk func(key string, value *Value)
	walk = func(key string, value *Value) {
		switch data := value.Data.(type) {
		case string:
			visit(key, data)
		case *Block:
			data.Walk(visit)
		case []*Value:
			for _, item := range data {
				walk(key, item)
			}
		}
	}
	for key, value := range b.values {
		walk(key, value)
	}
}

// Remove takes out those of some keys that hold a table.
func (b *Block) Remove(tables ...string) {
	for _, key := range tables {
		if value := b.values[key]; value != nil {
			if _, isTable := value.Data.(*Block); isTable {
				b.order = slices.DeleteFunc(b.order, func(other string) bool { return other == key })
				delete(b.values, key)
			}
		}
	}
}
