import { identityPose, type Pose } from '../../base/pose.js';
import type { Deformable } from '../deformable.js';
import type { Part } from './part.js';

export class LostWheels {
  constructor(readonly car: Deformable) {}
  poseOf(_part: Part): Pose {
    return identityPose();
  }
  setAttached(_part: Part, _isAttached: boolean): void {}
}
