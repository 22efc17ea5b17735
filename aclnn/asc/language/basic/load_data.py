"""load_data, whose parameter struct chooses between the 2D and the 3D loads."""

from aclnn.asc.language.basic.load_2d import load_2d, load_2d_v2
from aclnn.asc.language.basic.load_3d import load_3d_v1, load_3d_v2, load_3d_v2_pro
from aclnn.asc.language.core.overloads import Instruction

load_data = Instruction("load_data", load_2d, load_2d_v2, load_3d_v1, load_3d_v2, load_3d_v2_pro)
