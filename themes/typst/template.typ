// All that book.typ calls. A theme.typ may define any of it anew.
#import "base.typ": *
#import "columns.typ": *
#import "pages.typ": *
#import "front.typ": *
#import "index.typ": *
#import "text.typ": *
#import "pictures.typ": *
#import "tables.typ": *
#import "cards.typ": *
#import "deck.typ": *
