const pressed = new Set<string>();
addEventListener('keydown', ({ code }) => pressed.add(code));
addEventListener('keyup', ({ code }) => pressed.delete(code));
addEventListener('blur', () => pressed.clear());

export const held = (...codes: string[]): number => Number(codes.some((code) => pressed.has(code)));

/** Both from -1 to 1. */
export const ahead = (): number => held('KeyW', 'ArrowUp') - held('KeyS', 'ArrowDown');
export const leftward = (): number => held('KeyA', 'ArrowLeft') - held('KeyD', 'ArrowRight');
