// What the entry form refuses or asks by itself, so that no hand is left to wait that cannot be
// saved. The words and the limits come with the form.

const given = () => document.getElementById("objections");

/** The elements to show. `figures` take the places of the # signs in their words. */
export function objection(name, ...figures) {
  const found = given().content.querySelector(`[data-objection="${name}"]`).cloneNode(true);
  const words = found.querySelector("p");
  if (figures.length > 0)
    words.textContent = words.textContent.replace(/#/g, () => figures.shift());
  return [...found.children];
}

export function aboutNoTrump({ elements: { trump, all_followed: allFollowed } }) {
  const isAsked = allFollowed.value === "ask" || (trump.value === "none" && !allFollowed.value);
  return isAsked && objection("no trump");
}

/** `seats` are those with no points. */
export function aboutTricks(form, seats) {
  const answers = seats.map((seat) => form.elements[`tricks_${seat}`].value);
  const sum = answers.reduce((total, answer) => total + Number(answer), 0);
  const isTooMany = sum > Number(given().dataset.mostTricks);
  if (!isTooMany && !answers.includes("")) return null;
  const questions = seats.flatMap((seat) => objection(`tricks ${seat}`));
  for (const [at, question] of questions.entries()) {
    for (const button of question.querySelectorAll("button")) {
      button.setAttribute("aria-pressed", button.value.endsWith(`=${answers[at]}`));
    }
  }
  return isTooMany ? [...questions, ...objection("tricks")] : questions;
}

/** `typed` is a map from each seat to its text, of which one may be empty and stand for the rest. */
export function aboutTotals(form, typed, pack) {
  const texts = [...typed.values()].filter(Boolean);
  const odd = texts.find((text) => !/^\d+$/.test(text));
  if (odd) return objection("number", odd);
  const sum = texts.reduce((total, text) => total + Number(text), 0);
  if (texts.length === typed.size && sum !== pack) return objection("sum", sum, pack);
  if (sum > pack) return objection("no rest", sum, pack);
  const having = (points) => {
    return [...typed.keys()].filter((seat) => Number(typed.get(seat) || pack - sum) === points);
  };
  const [impossible] = having(Number(given().dataset.impossibleTotal));
  return impossible ? objection(`total ${impossible}`) : aboutTricks(form, having(0));
}
