// Copying text to the clipboard.

/** Plain http has no clipboard API, so the text is copied from the field that shows it. */
export async function copyToClipboard(field, button) {
  field.select();
  const isCopied = await navigator.clipboard?.writeText(field.value).then(
    () => true,
    () => false,
  );
  if (!isCopied && !document.execCommand("copy")) return false;
  button.textContent = button.dataset.copied;
  return true;
}
