// A soft note for when it is the member's turn.

/** @type {AudioContext | undefined} */
let audio;

// Browsers allow sound only after a tap or a key.
for (const type of ["pointerup", "keydown"]) {
  addEventListener(type, () => {
    audio ??= new AudioContext();
  });
}

export function isMuted() {
  return localStorage.getItem("muted") === "true";
}

export function toggleMuted() {
  localStorage.setItem("muted", String(!isMuted()));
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
