#pragma once

/// The workings that follow a textbook's method, for the `working` of their built-ins.
namespace vecscope {

class Blackboard;

// In rows_by_hand.cpp.
void workRowReduction(Blackboard& board);
void workEchelon(Blackboard& board);
void workLu(Blackboard& board);

// In eigen_by_hand.cpp.
void workCharacteristic(Blackboard& board);
void workEigen(Blackboard& board);
void workEigenvector(Blackboard& board);
void workDiagonalization(Blackboard& board);
void workRotationScaling(Blackboard& board);
void workDefiniteness(Blackboard& board);
void workSteadyState(Blackboard& board);

// In products_by_hand.cpp.
void workQr(Blackboard& board);
void workLeastSquares(Blackboard& board);
void workSingularValues(Blackboard& board);
void workCofactors(Blackboard& board);
void workAdjugate(Blackboard& board);
void workCramer(Blackboard& board);

} // namespace vecscope
