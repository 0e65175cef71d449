package markup

import (
	"regexp"
	"testing"
)

func TestRollsAreButtons(t *testing.T) {
	button := regexp.MustCompile(`<button type="button" class="roll" data-(?:dice='[^']*'|roll="([^"]*)")(?: data-number="([^"]*)")?[^>]*>([^<]*)</button>`)
	for source, want := range map[string]string{
		"Deals 2d6 +\n3 & more":                    "<p>Deals {2d6 +3=} &amp; more</p>",
		"7 (`2d20kl1`)":                            "<p>7 (<code>{2d20kl1=}</code>)</p>",
		`It pays (3d6 \* 10).`:                     `<p>It pays <span class="tied">({3d6 * 10=}).</span></p>`,
		"+3 to strike for 1d4 or −1 TO STRIKE":     "<p>{+3 to strike=strike3} for {1d4=} or {−1 TO STRIKE=strike-1}</p>",
		"*Aim:* +5 or **+2** to strike":            "<p><em>Aim:</em> {+5=strike5} or <strong>{+2=strike2}</strong> to strike</p>",
		"+3 to strikes, 1+2 to strike, +4 or so":   "<p>+3 to strikes, 1+2 to strike, +4 or so</p>",
		"[2d6](rule:charm/moth)":                   `<p><a class="ref" href="charm/moth.html">2d6</a></p>`,
		"<details><summary>d6</summary></details>": "<details><summary>d6</summary></details>",
		"**2d6** + 3, 10 × *1d6*, **1d4** or 3":    "<p><strong>2d6</strong> + 3, 10 × <em>1d6</em>, <strong>{1d4=}</strong> or 3</p>",
		"**2d6!** harm, `1d8!` Now":                "<p><strong>{2d6!=}</strong> harm, <code>{1d8!=}</code> Now</p>",
		"Take **2d6!**":                            `<p>Take <strong><span class="tied">{2d6=}!</span></strong></p>`,
		"    2d6":                                  "<pre><code>2d6</code></pre>",
	} {
		if got := button.ReplaceAllString(render(source, Setting{}), "{$3=$1$2}"); got != want {
			t.Errorf("%q gives\n%s, not\n%s", source, got, want)
		}
	}
}
