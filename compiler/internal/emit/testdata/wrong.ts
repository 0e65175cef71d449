// tsc fails if any line marked as an error is not one.
import type { Charm, OilCostsRow } from "./lantern/data/rules.js";
import { oilFor } from "./lantern/data/formulas.mjs";

declare const charm: Charm;
export const oil: number = charm.oil + oilFor(charm.circle);
export const row: OilCostsRow = { circle: "Third" };

// @ts-expect-error a word of no vocabulary
charm.circle = "Ninth";
// @ts-expect-error a word of another vocabulary
charm.reach = { text: "first", value: "First" };
// @ts-expect-error an optional number
charm.upkeep.toFixed();
// @ts-expect-error a name where an id belongs
charm.needs = ["Spark"];
// @ts-expect-error a field that the kind lacks
charm.smell;
// @ts-expect-error a formula takes its vocabulary's words
oilFor("Room");
