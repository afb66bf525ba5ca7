// Refuses a file that is too large before any of it is sent.

export function start() {
  const field = document.querySelector("[type=file]");

  field.addEventListener("change", () => {
    const isTooLarge = field.files[0]?.size > Number(field.dataset.maxBytes);
    field.setCustomValidity(isTooLarge ? field.dataset.tooLarge : "");
    if (isTooLarge) field.reportValidity();
  });
}
