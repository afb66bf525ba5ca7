// Saves a form's fields in localStorage, so that they survive a reload or a locked screen.

import * as storage from "./storage.js";

const UNSAVED_FIELDS = ["csrf_token", "key", "seen", "shown", "count_all", "places"];

export function setField(form, name, value) {
  const field = form.elements[name];
  if (field instanceof RadioNodeList) {
    for (const radio of field) radio.checked = radio.value === value;
  } else if (field?.type === "checkbox") {
    field.checked = value !== "";
  } else if (field) {
    field.value = value;
  }
}

const fieldValue = ({ type, checked, value }) => (type === "checkbox" && !checked ? "" : value);

/**
 * Forms with the same `name`, such as the tabs of one hand, share the fields that they have in
 * common.
 */
export function openDraft(form, name) {
  const key = `draft ${name}`;
  const names = [...form.elements]
    .filter(
      (field) => field.name && field.type !== "submit" && !UNSAVED_FIELDS.includes(field.name),
    )
    .map((field) => field.name);
  const read = () => storage.read(key) ?? {};
  return {
    key,
    read,
    restore(except = []) {
      for (const [field, value] of Object.entries(read())) {
        if (!except.includes(field)) setField(form, field, value);
      }
    },
    save(extra = {}) {
      const values = names.map((field) => [field, fieldValue(form.elements[field])]);
      storage.write(key, { ...read(), ...Object.fromEntries(values), ...extra });
    },
    discard: () => storage.remove(key),
  };
}
