// A shooting gallery in React Three Fiber. Spall's part is in react/gallery.tsx.
import { Canvas } from '@react-three/fiber';
import { Physics } from '@react-three/rapier';
import { StrictMode, Suspense, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { DestructionProvider } from 'spall/react';
import { Gallery } from './react/gallery.js';

function App() {
  const [round, setRound] = useState(1);
  const [broken, setBroken] = useState(0);
  const [isPaused, setPaused] = useState(false);
  const [isOpen, setOpen] = useState(true);

  function startOver(): void {
    setRound(round + 1);
    setBroken(0);
    setOpen(true);
  }

  return (
    <>
      <Canvas
        shadows="percentage"
        camera={{ position: [0, 1.7, 4.2], fov: 40 }}
        onCreated={({ camera }) => camera.lookAt(0, 0.9, 0)}
        style={{ height: '100vh' }}
      >
        <color attach="background" args={['#222a38']} />
        <fog attach="fog" args={['#222a38', 6, 14]} />
        <hemisphereLight args={['#cfe0ff', '#6b5640', 1.3]} />
        <directionalLight
          castShadow
          position={[-3, 6, 4]}
          intensity={2.8}
          shadow-mapSize={2048}
          shadow-normalBias={0.02}
        />
        <Suspense>
          <Physics paused={isPaused}>
            {isOpen && (
              <DestructionProvider>
                <Gallery key={round} onScore={() => setBroken((count) => count + 1)} />
              </DestructionProvider>
            )}
          </Physics>
        </Suspense>
      </Canvas>
      <nav>
        <strong>Spall</strong>
        <a href="./index.html">All examples</a>
      </nav>
      <footer>
        <p className="message" role="status">
          Click to throw a ball. Broken: {broken}
        </p>
        <div className="toolbar">
          <button type="button" onClick={startOver}>
            Start over
          </button>
          <button type="button" onClick={() => setPaused(!isPaused)}>
            {isPaused ? 'Resume' : 'Pause'}
          </button>
          <button type="button" onClick={() => setOpen(false)}>
            Unmount
          </button>
        </div>
      </footer>
    </>
  );
}

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
