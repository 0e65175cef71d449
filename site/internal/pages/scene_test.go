package pages_test

// Each game's scene. A number in brackets is the line of its manuscript from which the expected values are worked.

import (
	"testing"

	"github.com/rulewright/rulewright/internal/browsertest"
)

func openSheet(t *testing.T, game, query string) reader {
	_, out := build(t, game)
	r := reader{out.openSite(t), t, false}
	r.visit(sheetPage + query)
	return r
}

func TestASceneInTheHeartlands(t *testing.T) {
	_, out := build(t, "heartlands")
	eachForm(t, out, func(r reader) {
		r.Screen(390, false)
		r.keepSohra()
		r.level("hp_left", "22 / 22")
		r.level("aura_left", "11 / 11")
		r.Expect("[data-number=bloodied] b, [data-number=critical] b", "11", "5")
		r.Expect(".counts li", "Techniques: 3 of 3", "Source techniques: 1 of 1", "Foundations: 1 of 1")
		r.Expect(warnings)
		r.Audit("main", "a sheet")

		r.act("Use Between-Step")
		r.level("aura_left", "9 / 11")
		// A technique attack is d20 + Threshold 2 + Aura 1 (750), and a natural 20 rolls the damage dice twice (522).
		r.FixDice(14, 7, 20, 3, 4, 1)
		r.act("Use Windcut")
		r.Expect(totals, "7", "17")
		r.act("Use Windcut")
		r.Expect(totals, "7", "23", "7", "17")
		r.act("Use Windcut")
		r.rolled(4) // a natural 1 misses, so no damage follows

		// A weapon uses Dexterity 3 and Threshold (540, 548). A check asks whether Threshold counts, and Aura has none (534).
		r.Expect(".vitals button small", "Technique", "STR weapon", "DEX weapon", "STR", "DEX", "CON", "INT", "WIS", "CHA")
		r.FixDice(10)
		r.Click("[data-number=dex_attack]", "")
		r.rolled(15)
		r.Click("[data-number=dex_check]", "")
		r.Click(".dice-form label", "Proficient")
		r.fitsAFinger()
		r.rollOpenForm(14, 9)

		// At Awakening a Sustained technique holds for one round, and has no upkeep (776, 868).
		r.learn("technique/reinforce", "technique/rally")
		r.Expect(warnings, "Techniques", "Starting techniques", "Starting techniques")
		r.act("Use Reinforce")
		r.Expect(".ongoing a", "Reinforce")
		r.act("New turn")
		r.Expect(".ongoing a")
		r.level("aura_left", "7 / 11")

		r.shift("hp_left", "Damage", 10)
		r.Expect(states)
		r.shift("hp_left", "Damage", 1)
		r.Expect(states, "Bloodied")
		r.act("Use Rally") // a quarter of 22 (2286)
		r.level("hp_left", "16 / 22")
		r.shift("aura_left", "Spend", 6)
		r.See(lastStep, "Nothing is spent: it takes 6 from Aura Points, and you have 5")
		r.shift("aura_left", "Spend", 5)
		r.refused("Use Between-Step", "it takes 2 from Aura Points, and you have 0")

		// A short rest heals 5, but none of the Aura Burn (811).
		r.act("Overreach")
		r.rollOpenForm(9, 9)
		r.level("hp_left", "7 / 22")
		r.act("Short rest")
		r.level("aura_left", "3 / 11")
		r.level("hp_left", "12 / 22")
		r.act("Short rest")
		r.level("hp_left", "13 / 22")
		r.act("Long rest")
		r.Expect(".tracker .level", "22 / 22", "11 / 11")

		// What came with her card follows her choices and scores from now on.
		r.enter("placed_by", "", "aura", "16")
		r.level("aura_left", "13 / 13")
		r.Wait("!" + browsertest.Find(".have .name", "Mirage"))
		// The book gives no base above Awakening.
		r.enter("tier", "Intent")
		r.level("aura_left", "–")
		r.Expect("[data-tracker=aura_left] .advice", "fill in Aura Point base.")
		r.refused("Use Reinforce", "fill in Aura Point base.")
		r.enter("base", "20")
		r.act("Use Reinforce")
		r.act("New turn") // from Intent it holds, for half its cost (778)
		r.level("aura_left", "23 / 26")
		r.act("Hit by iron")
		r.Expect(".ongoing a")
		r.refused("Use Windcut", "Aura Shutdown")
	})
}

func TestGutteringInTheHeartlands(t *testing.T) {
	r := openSheet(t, "heartlands", "?tier=Intent&base=20&aura=14&hp=30&my-star=technique/gale-hand&my-star=technique/rally")
	r.shift("hp_left", "Damage", 40)
	r.Expect(".states a", "Bloodied", "Critical", "Guttering")
	r.level("failures", "0 / 3")
	r.refused("Use Gale Hand", "nothing above the Awakening band") // (1143)
	r.refused("Use Rally", "no bonus action")                      // (1142)
	r.shift("hp_left", "Damage", 2)                                // (1145)
	r.level("failures", "1 / 3")
	r.act("New turn") // (1144)
	r.Fill(".dice-form [name=difficulty]", "10")
	r.rollOpenForm(9, 9)
	r.level("failures", "2 / 3")
	r.Click(".tick", "Stabilised") // (1146)
	r.act("New turn")
	r.Expect(".dice-form form")
	r.shift("hp_left", "Damage", 1)
	r.Expect(states, "Bloodied", "Critical", "Guttering", "Dead")
	r.undo()
	r.shift("hp_left", "Heal", 1)
	r.shift("hp_left", "Damage", 1)
	r.level("failures", "0 / 3")
}

func TestMakingACharacterInTheHeartlands(t *testing.T) {
	r := openSheet(t, "heartlands", "")
	r.Click("[data-number=attack]", "")
	r.See(lastStep, "Technique is not rolled: fill in Aura.")
	r.enter("archetype", "Spook", "source", "Water", "house", "Saltmarch") // (181)
	r.Expect(".have .name", "Off By A Hand", "Mirage")
	for _, score := range []string{"strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma", "aura"} {
		r.enter(score, "20") // (163)
	}
	r.enter("placed_by", "")
	r.Expect(warnings, "Scores", "Wild Foundations")

	// Water's wild set has Sustain from Awakening (2056), and pays no upkeep from Mastery (2073).
	r.learn("technique/reinforce")
	r.act("Use Reinforce")
	r.act("New turn")
	r.level("aura_left", "12 / 15")
	r.enter("tier", "Mastery", "base", "30")
	r.act("New turn")
	r.See(lastStep, "New turn")
	r.level("aura_left", "12 / 45")
	r.Expect(".ongoing a", "Reinforce")
}

func TestASceneInVeilAndLead(t *testing.T) {
	r := openSheet(t, "veil-and-lead", "")
	r.refused("Channel Cantrip", "fill in ECHO, Channel and GRIT.")
	r.enter("grit", "3", "echo", "3", "channel", "2", "roll_bonus", "1")
	r.refused("Channel Devastation", "ECHO of at least its Rank") // (98)
	r.refused("Echo Tactic", "you have no Resonance")             // (201)
	r.act("Channel Cantrip")                                      // Rook's roll (143)
	r.rollOpenForm(15, 2, 4, 5, 6, 8)
	r.level("strain", "1 / 6")
	r.Expect(".ongoing li > div", "Cantrip Resonance")

	// The Echo is free (183). A 1 on a Bleed Die costs 1 Strain (371), and one on another die nothing (368).
	r.act("Echo Cantrip")
	r.Choose(".dice-form [name=bleed_dice]", "2")
	r.FixDice(1, 1, 3, 4, 5, 8, 1)
	r.Click(".dice-form button", "Roll")
	r.Expect(".dice-log > :first-child .marked", "Bleed 8", "Bleed 1")
	r.See(".verdict", "Success · Margin 5 · Backlash: the Flicker")
	r.level("strain", "2 / 6")
	// Rolling again takes the place of that roll. Two 1s cost 1 Erosion (372).
	r.rollOpenForm(10, 2, 2, 3, 4, 5, 1, 1)
	r.Expect(".tracker .level", "1 / 6", "1 / 8", "0", "0")

	// A failure costs 1 Strain more (117), and gives no Resonance (194).
	r.act("Channel Tactic")
	r.rollOpenForm(7, 1, 2, 2, 3, 3)
	r.level("strain", "4 / 6")
	r.Expect(".ongoing a", "Cantrip")

	// Marcus, at his Cap, casts a Tactic (301), with one die fewer and no Bleed Dice (291).
	r.shift("strain", "Take", 2)
	r.act("Channel Tactic")
	r.Choose(".dice-form [name=bleed_dice]", "1")
	r.Click(".dice-form button", "Roll")
	r.Expect(".dice-form .problem", "While Depleted you cannot add Bleed Dice.")
	r.Choose(".dice-form [name=bleed_dice]", "0")
	r.rollOpenForm(14, 1, 2, 6, 7)
	r.Expect(".tracker .level", "6 / 6", "1 / 8", "0", "2")
	r.Expect(".ongoing a", "Tactic")

	r.shift("erosion", "Take", 7)
	r.Expect(states, "Depleted", "The Threshold", "The Break")
	r.refused("Channel Power", "Burn a Memory first") // (99)
	r.act("Burn a Memory")
	r.level("erosion", "0 / 8")
	r.act("Short Rest")
	r.Expect(states, "Fatigued")
	r.act("Long Rest") // (230)
	r.Expect(".ongoing a")
}

func TestASceneInTheArchive(t *testing.T) {
	r := openSheet(t, "archive", "")
	r.enter("tradition", "Elementalism", "focus", "Minor", "aligned", "Body")
	r.enter("mind_score", "4", "body_score", "3", "spirit_score", "5", "might", "3")
	r.learn("spell/earthen-shield", "spell/crushing-blow")
	for _, body := range []string{"3 / 3", "2 / 3"} {
		r.act("Cast Earthen Shield")
		r.rollOpenForm(21, 16, 2)
		r.level("charges", "0 / 1")
		r.level("body", body)
	}

	// A contested spell has no TN. It must beat the defender, who wins a tie (196).
	r.act("Cast Crushing Blow")
	r.FixDice(18, 2, 9, 2, 9, 2)
	r.Click(".dice-form button", "Roll")
	r.logged(23, "Crushing Blow 18 + 2 + 3")
	r.Wait(`$(".last-step").textContent.includes("The defender rolls")`)
	r.Fill(".dice-form [name=defender]", "14"+browsertest.Enter)
	r.logged(14, "Crushing Blow 9 + 2 + 3 Failure · Benefits 0")
	r.Fill(".dice-form [name=defender]", "4"+browsertest.Enter)
	r.logged(14, "Crushing Blow 9 + 2 + 3 Success · Benefits 1")
	r.rolled(14)
	r.act("Defend Body") // with what casting has left of it (132)
	r.rollOpenForm(11, 10)

	r.act("An hour passes")
	r.act("Spirit Earthen Shield")
	r.rollOpenForm(5, 1, 1)
	r.level("spirit", "3 / 5")
	r.level("charges", "1 / 1")
	r.act("Extended rest")
	r.Expect(".tracker .level", "4 / 4", "3 / 3", "5 / 5", "1 / 1")
}

func TestASceneWithSpirit(t *testing.T) {
	r := openSheet(t, "spirit-guide", "")
	// The Untrained have no Push (20), and gain no Resonance (76).
	r.enter("training", "Untrained", "pool", "6")
	r.shift("spirit", "Stress", 6)
	r.Expect(".tracker .level", "0 / 6", "0 / 0")
	r.Expect(".have .name")
	r.refused("Cast", "Trained or higher")
	r.act("Leave a Path")

	r.enter("training", "Trained")
	r.Expect(".have .name", "Push a Spirit Roll") // (17)
	r.refused("Cast", "choose its Spell tier and its Outcome")
	r.enter("spell_tier", "Small", "outcome", "Failure")
	r.learn("ability/read-a-path", "ability/bend-local-reality")
	r.Expect(warnings, "Abilities", "Not yet open")
	r.act("Use Read a Path")
	r.act("Cast")
	r.Expect(".tracker .level", "3 / 6", "2")
	// A Catastrophic casting that Breaks the caster makes six marks (67).
	r.enter("spell_tier", "Moderate", "outcome", "Catastrophic")
	r.act("Cast")
	r.Expect(".tracker .level", "0 / 6", "8")
	r.Expect(states, "Broken", "Noticed")
	// Being Broken by Stress makes three, once (66), and a Catastrophic roll two (65).
	r.act("Leave a Path")
	r.shift("spirit", "Stress", 7)
	r.shift("spirit", "Stress", 1)
	r.act("Spirit roll")
	r.Expect(".tracker .level", "0 / 6", "13")
	r.shift("resonance", "+", 3)
	r.act("Leave a Path")
	r.level("spirit", "5 / 6")
}

func TestASceneWithAnAnnex(t *testing.T) {
	r := openSheet(t, "t13-annexes", "")
	for value, boon := range map[string]string{"149": "22", "327": "35"} {
		r.Fill("[name=annex_value]", value)
		r.Expect("[data-number=boon] b", boon)
	}
	// Lock-picking costs 26 Chi (205).
	r.shift("chi", "Gain", 20)
	r.shift("chi", "Spend", 26)
	r.See(lastStep, "Nothing is spent: it takes 26 from Chi, and you have 20.")
	r.shift("chi", "Gain", 10)
	r.shift("chi", "Spend", 26)
	r.level("chi", "4")

	r.visit("book/calculators.html")
	const annex = "[data-form=calculator-annex] "
	r.Expect("[data-form=calculator-super_annex] output > *", "Value 327", "Boon 35", "Chi 34") // (188), and 12 + 35 + 3 − 16 (193)
	r.Fill(annex+"[name=umbral_values]", "83")
	r.Fill(annex+"[name=umbral_boons]", "16")
	r.Expect(annex+"output > *", "A Skill has no Umbrals or Nimbeds. With them it is a Talent or a Power.")
	r.Choose(annex+"[name=base_cost]", "5")
	r.Expect(annex+"output > *", "Value 232", "Boon 29", "Chi 20")
	r.Expect("[data-form=calculator-boon_from], [data-form=calculator-scaled_value]")
}

func TestAFightKeepsEachOnesHitPoints(t *testing.T) {
	_, out := build(t, "heartlands")
	const levels = "[data-tracker=hp_left] .level"
	eachForm(t, out, func(r reader) {
		r.Screen(390, false)
		r.visit("book/view-fight.html")
		r.Fill(".characters input", "stat SAMP"+browsertest.Enter)
		r.Expect(".matches button", "Add Sample Stat Block", "Add someone else")
		r.Click(".matches button", "Add Sample")
		r.Expect(".roster h2", "Sample Stat Block", "Sample Stat Block 2")
		r.shift("hp_left", "Damage", 34)
		r.Reload()
		r.Expect(levels, "34 / 68", "68 / 68")
		r.Expect(states, "Bloodied")
		r.Audit("main", "a fight")
		r.fitsAFinger()
		r.Click(".roster button", "Remove")
		r.Expect(levels, "68 / 68")
		r.undo()
		r.Expect(levels, "34 / 68", "68 / 68")
	})
}
