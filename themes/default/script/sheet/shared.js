// What the sheet's script borrows from the page's.
export const {
  printCards, loadTables, ROWS_AT_ONCE, PAGES_FORGET, forget, recall, remember, rememberInTab, rememberedKeys, singleFileAdvice, CURRENT,
  NAME, STAR, currentId, firstKey, ownSheet, parseSheet, setStar, titleOf, lightStars, setShownSheet, starFor, loadCard, loadPlay,
  DONE, UNDONE, keepSteps, recordStep, stepsOf,
} = window.Rulewright.shared;
