package pages_test

import (
	"fmt"
	"strconv"

	"github.com/rulewright/rulewright/internal/browsertest"
)

const (
	sheetPage = "book/view-sheet.html"
	states    = ".states b"
	warnings  = ".warnings b"
	lastStep  = ".last-step span"
	totals    = ".dice-log > p > b"
)

// enter makes choices and types numbers, given as pairs of a name and a value.
func (r reader) enter(pairs ...string) {
	r.t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		field := "[data-view] [name=" + pairs[i] + "]"
		r.See(field, "")
		r.Run(fmt.Sprintf(`const field = $(%q); field.value = %s; field.dispatchEvent(new Event(field.options ? "change" : "input"))`,
			field, browsertest.Quote(pairs[i+1])))
	}
}

func (r reader) learn(stems ...string) {
	r.t.Helper()
	for _, stem := range stems {
		r.Run(`$('.picks .star[value="` + stem + `"]').click()`)
		r.See(`.have [data-entry="`+stem+`"]`, "")
	}
}

func (r reader) level(tracker, want string) {
	r.t.Helper()
	r.Expect(`[data-tracker=`+tracker+`] .level`, want)
}

func (r reader) shift(tracker, button string, amount int) {
	r.t.Helper()
	r.Fill(`[data-tracker=`+tracker+`] input`, strconv.Itoa(amount))
	r.Click(`[data-tracker=`+tracker+`] button`, button)
}

func (r reader) act(label string) {
	r.t.Helper()
	r.Click(`.turn [aria-label="`+label+`"]:not([hidden])`, "")
}

func (r reader) undo() {
	r.t.Helper()
	r.Click(".last-step button", "Undo")
}

func (r reader) redo() {
	r.t.Helper()
	r.Click(".last-step button", "Redo")
}

// rollOpenForm rolls the form that an action has opened, and puts the tray away.
func (r reader) rollOpenForm(total int, faces ...int) {
	r.t.Helper()
	r.FixDice(faces...)
	r.Click(".dice-tray form button", "Roll")
	r.rolled(total)
}

func (r reader) rolled(total int) {
	r.t.Helper()
	r.Wait(fmt.Sprintf(`$(".dice-log [data-total]")?.dataset.total === "%d"`, total))
	r.Click(".dice-tray button", "Close")
}

func (r reader) keepSohra() {
	r.t.Helper()
	r.visit("character/sohra.html")
	r.Click(`[data-entry="character/sohra"] .button`, "Open as My sheet")
	r.Click(".notice button", "Keep it as mine")
	r.whose("Sohra")
}

// whose waits until the sheet is that of one of the reader's characters.
func (r reader) whose(name string) {
	r.t.Helper()
	r.Wait(`$(".characters select")?.selectedOptions[0].text === ` + browsertest.Quote(name))
}

// refused taps a button, and expects the reason that nothing comes of it.
func (r reader) refused(label, reason string) {
	r.t.Helper()
	r.act(label)
	r.Wait(`$(".last-step.urgent")?.textContent.includes(` + browsertest.Quote(reason) + `)`)
}

// fitsAFinger expects each control of the page's main part to be 44 px high.
func (r reader) fitsAFinger() {
	r.t.Helper()
	const low = `[...document.querySelectorAll(":is(main, .dice-tray) :is(.button, .jump, .star, .tick, .flag, select, summary, input)")]
		.filter((e) => e.checkVisibility() && e.type !== "checkbox" && e.getBoundingClientRect().height < 44).map((e) => e.outerHTML)`
	if controls := browsertest.Eval[[]string](r.Tab, low); len(controls) > 0 {
		r.t.Errorf("these controls are too low: %q", controls)
	}
}
