// The "Swiss counting" checkbox sets and clears its three rules together.

export function start() {
  const [swiss, ...rules] = document.querySelectorAll("[data-house-rules] [type=checkbox]");
  const updateSwissBox = () => {
    swiss.checked = rules.every((rule) => rule.checked);
  };
  swiss.addEventListener("input", () => {
    for (const rule of rules) rule.checked = swiss.checked;
  });
  for (const rule of rules) rule.addEventListener("input", updateSwissBox);
  updateSwissBox();
}
