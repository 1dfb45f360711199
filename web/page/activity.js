// This runs inside Discord. The server checks with Discord all that it is told here.

/** @import { Greeting } from "./protocol.js" */

import { ask } from "./door.js";

/** @returns {Promise<Greeting>} */
export async function enterActivity() {
  const { clientId } = await ask("api/activity");
  /** @type {typeof import("@discord/embedded-app-sdk")} */
  const { DiscordSDK } = await import(new URL("discord-sdk.js", import.meta.url).href);
  const sdk = new DiscordSDK(clientId, { disableConsoleLogOverride: true });
  await sdk.ready();
  const { code } = await sdk.commands.authorize({
    client_id: clientId,
    response_type: "code",
    prompt: "none",
    scope: ["identify"],
  });
  const { session, accessToken } = await ask("api/activity", { code, instance: sdk.instanceId });
  await sdk.commands.authenticate({ access_token: accessToken });
  // Only the client knows the member's language. Without it, the browser's will do.
  const settings = await sdk.commands.userSettingsGetLocale().catch(() => undefined);
  return { session, locale: settings?.locale };
}
