// Client-side validation of a hand, used while Python has given no verdict, so that the outbox
// never holds a hand that Python will reject. These checks repeat Python's. The messages and limits
// come with the form. Each check returns the elements to show, or a false value if the hand passes.

const template = () => document.getElementById("objections");

/** The elements of one error or question. `values` replace the # signs in its text. */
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

/** Asks how many tricks each of `seats`, the players with no points, has taken. */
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

/**
 * `typed` maps each seat to its text. One text may be empty: that seat gets the remaining points.
 */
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
