// `make activity` bundles this into page/discord-sdk.js.
export { DiscordSDK } from "@discord/embedded-app-sdk";
