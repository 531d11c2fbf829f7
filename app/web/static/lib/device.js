/** The phone itself: keeping its screen on, and its voice. */

import { h } from "./dom.js";
import { recall } from "./storage.js";

/**
 * The wake lock needs a secure context, which plain HTTP on a home network is not. There, a phone also stays awake
 * while a video with a sound track plays, so a silent one is looped. Browsers start that only from a tap.
 * @param {AbortSignal} until
 */
export function stayAwake(until) {
  /** @type {WakeLockSentinel | undefined} */ let lock;
  const video = h("video", {
    class: "unseen",
    playsinline: true,
    preload: "none",
    src: "/static/awake.mp4",
    "aria-hidden": "true",
    tabindex: -1,
  });
  // Some phones let the screen sleep under a video that loops or ends, but not under one that is wound back.
  video.addEventListener("timeupdate", () => {
    if (video.currentTime > 2) video.currentTime = 0.1;
  });
  async function hold() {
    if (document.hidden || (lock && !lock.released)) return;
    try {
      lock = await navigator.wakeLock.request("screen");
      if (until.aborted) lock.release();
    } catch {
      if (!video.isConnected && !until.aborted) document.body.append(video);
      if (video.paused && !until.aborted) video.play().catch(() => {});
    }
  }
  for (const type of ["click", "visibilitychange"]) document.addEventListener(type, hold, { signal: until });
  until.addEventListener("abort", () => {
    lock?.release();
    video.pause();
    video.remove();
  });
  hold();
}

export const canSpeak = "speechSynthesis" in window;

/** An iPhone speaks only once speech has been started from a tap, so the first tap says nothing aloud. @param {AbortSignal} until */
export function allowSpeech(until) {
  const start = () => canSpeak && speechSynthesis.speak(new SpeechSynthesisUtterance(""));
  document.addEventListener("click", start, { signal: until, once: true, capture: true });
}

/** Say something, if the player has asked for spoken orders. @param {string} text */
export function speak(text) {
  if (!canSpeak || !recall("speak", false)) return;
  speechSynthesis.cancel();
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { lang: "en" }));
}
