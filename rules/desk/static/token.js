// The token, which is new at each start of the desk. rules/desk/resumption.py explains how a tab learns it.
export let token = new URLSearchParams(location.search).get("token");

const bytes = (text) => new TextEncoder().encode(text);

/** It is never stored, since a page that another program served on this port could then read it. */
const key = fetch("api/secret", { headers: { "X-Desk-Token": token } })
  .then((response) => response.json())
  .then(({ secret }) =>
    crypto.subtle.importKey("raw", bytes(secret), { name: "HMAC", hash: "SHA-256" }, false, ["sign"]),
  )
  .catch(() => null);

async function signed(...words) {
  const signature = await crypto.subtle.sign("HMAC", await key, bytes(words.join(" ")));
  return Array.from(new Uint8Array(signature), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Take the token of the desk that now answers, if it proves to be this edition's. It throws if nothing answers. */
export async function resume() {
  const nonce = crypto.randomUUID();
  const asked = new URLSearchParams({ nonce, proof: await signed("tab", location.host, nonce) });
  const response = await fetch(`api/resume?${asked}`, { method: "POST" });
  const { salt, proof } = await response.json().catch(() => ({}));
  if (proof !== (await signed("desk", location.host, nonce, salt))) return false;
  token = await signed("token", salt);
  history.replaceState(null, "", `?${new URLSearchParams({ token })}${location.hash}`);
  return true;
}
