// What the entry form refuses or asks by itself, so that no hand is left to wait that cannot be
// saved. The words and the limits come with the form.

const template = () => document.getElementById("objections");

/** The elements to show. `figures` take the places of the # signs in their words. */
export function errorNamed(name, ...values) {
  const copy = template().content.querySelector(`[data-objection="${name}"]`).cloneNode(true);
  const paragraph = copy.querySelector("p");
  if (values.length > 0)
    paragraph.textContent = paragraph.textContent.replace(/#/g, () => values.shift());
  return [...copy.children];
}

export function validateNoTrump({ elements: { trump, all_followed: allFollowed } }) {
  const needsConfirming =
    allFollowed.value === "ask" || (trump.value === "none" && !allFollowed.value);
  return needsConfirming && errorNamed("no trump");
}

/** `seats` are those with no points. */
export function validateTricks(form, seats) {
  const answers = seats.map((seat) => form.elements[`tricks_${seat}`].value);
  const sum = answers.reduce((total, answer) => total + Number(answer), 0);
  const isTooMany = sum > Number(template().dataset.mostTricks);
  if (!isTooMany && !answers.includes("")) return null;
  const questions = seats.flatMap((seat) => errorNamed(`tricks ${seat}`));
  for (const [index, question] of questions.entries()) {
    for (const button of question.querySelectorAll("button")) {
      button.setAttribute("aria-pressed", button.value.endsWith(`=${answers[index]}`));
    }
  }
  return isTooMany ? [...questions, ...errorNamed("tricks")] : questions;
}

/** `typed` is a map from each seat to its text, of which one may be empty and stand for the rest. */
export function validateTotals(form, typed, pack) {
  const texts = [...typed.values()].filter(Boolean);
  const nonNumber = texts.find((text) => !/^\d+$/.test(text));
  if (nonNumber) return errorNamed("number", nonNumber);
  const sum = texts.reduce((total, text) => total + Number(text), 0);
  if (texts.length === typed.size && sum !== pack) return errorNamed("sum", sum, pack);
  if (sum > pack) return errorNamed("no rest", sum, pack);
  const seatsWith = (points) => {
    return [...typed.keys()].filter((seat) => Number(typed.get(seat) || pack - sum) === points);
  };
  const [impossible] = seatsWith(Number(template().dataset.impossibleTotal));
  return impossible ? errorNamed(`total ${impossible}`) : validateTricks(form, seatsWith(0));
}
