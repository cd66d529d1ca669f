// A soft note for when it is the member's turn.

import { remembered } from "./storage.js";

const muted = remembered("localStorage", "muted");
/** @type {AudioContext | undefined} */
let audio;

// Browsers allow sound only after a tap or a key. Safari suspends it again whenever the page is left.
for (const type of ["pointerup", "keydown"]) {
  addEventListener(type, () => {
    audio ??= new AudioContext();
    audio.resume();
  });
}

export function isMuted() {
  return muted.get() === "true";
}

export function toggleMuted() {
  muted.set(String(!isMuted()));
  chime();
}

export function chime() {
  if (!audio || isMuted()) return;
  const now = audio.currentTime;
  const note = new OscillatorNode(audio, { frequency: 660 });
  const volume = new GainNode(audio, { gain: 0 });
  volume.gain.setTargetAtTime(0.12, now, 0.005).setTargetAtTime(0, now + 0.03, 0.06);
  note.connect(volume).connect(audio.destination);
  note.start();
  note.stop(now + 0.5);
}
