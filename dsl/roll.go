package dsl

import (
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// The grammar of a roll, which is the notation that Roll20 and rpg-dice-roller share.
// Spaces belong to the signs beside them, so what modifies dice must touch them.

// A rollSum is a whole roll, or what its brackets hold: 2d6 + 1d4 - 1.
type rollSum struct {
	First    rollProduct `parser:"@@"`
	Rest     []rollTerm  `parser:"@@*"`
	Rounding string      `parser:"@( 'rounded down' | 'rounded up' )?"`
	EndPos   lexer.Position
}

type rollTerm struct {
	Pos     lexer.Position
	Sign    string      `parser:"@( '+' | '-' )"`
	Product rollProduct `parser:"@@"`
}

// A rollProduct is 10 × 1d6, or 1d6/2. The bar of 1d8/1d10 offers a choice, and is no sign.
type rollProduct struct {
	First rollValue    `parser:"@@"`
	Rest  []rollFactor `parser:"@@*"`
}

type rollFactor struct {
	Pos   lexer.Position
	Sign  string    `parser:"@( '×' | '÷' | '/' (?! Number? 'd' ) )"`
	Value rollValue `parser:"@@"`
}

type rollValue struct {
	Dice     *rollDice `parser:"  @@"`
	Number   int       `parser:"| @Number"`
	Rounding string    `parser:"| @( 'floor' | 'ceil' | 'round' )?"`
	Brackets *rollSum  `parser:"  '(' @@ ')'"`
}

// rollDice are 2d6, d% or 4dF, and what modifies them, in any order.
type rollDice struct {
	Count     *int           `parser:"@Number?"`
	Sides     string         `parser:"'d' @( Number | '%' | 'F' )"`
	Modifiers []rollModifier `parser:"@@*"`
}

type rollModifier struct {
	Keep    *rollKeep    `parser:"  @@"`
	Explode *rollExplode `parser:"| @@"`
	Reroll  *rollReroll  `parser:"| @@"`
	Count   *rollCount   `parser:"| @@"`
}

// rollKeep keeps or drops the highest or the lowest dice: 4d6kh3, 4d6dl1.
type rollKeep struct {
	How    string `parser:"@( 'kh' | 'kl' | 'dh' | 'dl' | ( 'k' | 'd' ) (?= Number ) )"`
	Number *int   `parser:"@Number?"`
}

// rollExplode throws another die for each that shows its highest face: 2d6!. With !! the two are one die.
type rollExplode struct {
	How   string     `parser:"@( '!' | '!!' )"`
	Faces *rollFaces `parser:"@@?"`
}

// rollReroll throws a die again while it shows 1, or the faces that are named: 4d6r1. With ro it does so once.
type rollReroll struct {
	How   string     `parser:"@( 'r' | 'ro' )"`
	Faces *rollFaces `parser:"( @@"`
	Face  *int       `parser:"| @Number )?"`
}

// rollCount counts successes, less any failures: 5d10>=8, 5d10>=8f1.
type rollCount struct {
	Success  rollFaces  `parser:"@@"`
	Failures *rollFaces `parser:"( 'F' ( @@"`
	Failure  *int       `parser:"| @Number ) )?"`
}

// rollFaces has no > or <, since 5d10>8 counts an 8 in Roll20 and does not in rpg-dice-roller.
type rollFaces struct {
	Sign string `parser:"@( '>=' | '<=' | '=' )"`
	Face int    `parser:"@Number"`
}

var rollParser = sync.OnceValue(func() *participle.Parser[rollSum] {
	return participle.MustBuild[rollSum](participle.Lexer(rollLexer{}), participle.UseLookahead(participle.MaxLookahead))
})
