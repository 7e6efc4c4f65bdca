import type { ThreeEvent } from '@react-three/fiber';
import { RigidBody } from '@react-three/rapier';
import { useState } from 'react';
import { Breakable, useDestructionEvent } from 'spall/react';
import { Vector2, type Vector3Tuple } from 'three';

const OUTSIDE = Array.from({ length: 13 }, (_, k) => new Vector2(0.11 + 0.06 * Math.sin(0.47 * k), 0.04 * k));
const INSIDE = OUTSIDE.map(({ x, y }) => new Vector2(x - 0.012, Math.max(y, 0.012))).reverse();
const VASE = [new Vector2(), ...OUTSIDE, ...INSIDE, new Vector2(0, 0.012)];
const GLAZES = ['#2f5fd0', '#d9a521', '#1f9d8a'];
const [BALL_SPEED, MOST_BALLS] = [22, 8];

interface Ball {
  key: number;
  position: Vector3Tuple;
  velocity: Vector3Tuple;
}

export function Gallery({ onScore }: { onScore(): void }) {
  const [balls, setBalls] = useState<Ball[]>([]);
  useDestructionEvent('break', ({ first }) => first && onScore());

  function throwBall(event: ThreeEvent<PointerEvent>): void {
    event.stopPropagation();
    const { origin, direction } = event.ray;
    const position = direction.clone().multiplyScalar(0.6).add(origin).toArray();
    const velocity = direction.clone().multiplyScalar(BALL_SPEED).toArray();
    // A little up, for the fall on its way.
    velocity[1] += (4.9 * event.distance) / BALL_SPEED;
    setBalls([...balls.slice(1 - MOST_BALLS), { key: event.timeStamp, position, velocity }]);
  }

  return (
    <group onPointerDown={throwBall}>
      <Block position={[0, -0.5, 0]} size={[40, 1, 40]} color="#59606b" />
      <Block position={[0, 0.4, 0]} size={[2.2, 0.8, 0.7]} color="#6b4a32" />

      {/* Spall makes these bodies. */}
      {GLAZES.map((color, at) => (
        <Breakable key={color} id={`vase ${at}`} position={[0.7 * (at - 1), 0.8, 0]} substance="ceramic">
          <mesh castShadow receiveShadow>
            <latheGeometry args={[VASE, 20]} />
            <meshStandardMaterial color={color} roughness={0.25} />
          </mesh>
        </Breakable>
      ))}

      {/* This one has a body of yours. */}
      <RigidBody position={[1.75, 0.3, 0.3]} rotation={[0, -0.5, 0]} density={300}>
        <Breakable id="ice" substance="ice" fracture={{ pieces: 16 }}>
          <mesh castShadow receiveShadow>
            <boxGeometry args={[0.6, 0.6, 0.6]} />
            <meshStandardMaterial color="#a9d8f5" roughness={0.2} />
          </mesh>
        </Breakable>
      </RigidBody>

      {/* And this one stands on its foot. */}
      <Breakable id="post" position={[-1.75, 0.8, 0]} substance="brick" anchor={{ below: -0.79 }}>
        <mesh castShadow receiveShadow>
          <cylinderGeometry args={[0.13, 0.16, 1.6, 12]} />
          <meshStandardMaterial color="#b4593c" />
        </mesh>
      </Breakable>

      {balls.map(({ key, position, velocity }) => (
        <RigidBody key={key} position={position} linearVelocity={velocity} colliders="ball" density={7800} ccd>
          <mesh castShadow>
            <sphereGeometry args={[0.07]} />
            <meshStandardMaterial color="#c9ced6" roughness={0.3} />
          </mesh>
        </RigidBody>
      ))}
    </group>
  );
}

function Block({ position, size, color }: { position: Vector3Tuple; size: Vector3Tuple; color: string }) {
  return (
    <RigidBody type="fixed" position={position}>
      <mesh castShadow receiveShadow>
        <boxGeometry args={size} />
        <meshStandardMaterial color={color} />
      </mesh>
    </RigidBody>
  );
}
