// The maths against recorded calls of DirectXMath.
#include "base/memory.h"
#include "support/table.h"

#include <southpaw/math.h>

#include <string.h>

typedef union result {
    float values[16];
    sp_vec3 vector;
    sp_quat quaternion;
    sp_mat4 matrix;
} result;

static result from(const float *inputs)
{
    result value;
    memcpy(&value, inputs, sizeof value);
    return value;
}

#define VECTOR(index) from(in + (index)).vector
#define QUATERNION(index) from(in + (index)).quaternion
#define MATRIX(index) from(in + (index)).matrix

#define CALLS(CALL)                                                                                \
    CALL(XMMatrixRotationX, matrix, sp_mat4_rotation_x(in[0]))                                     \
    CALL(XMMatrixRotationY, matrix, sp_mat4_rotation_y(in[0]))                                     \
    CALL(XMMatrixRotationZ, matrix, sp_mat4_rotation_z(in[0]))                                     \
    CALL(XMMatrixRotationAxis, matrix, sp_mat4_rotation(sp_quat_from_axis(VECTOR(0), in[3])))      \
    CALL(XMMatrixRotationRollPitchYaw, matrix,                                                     \
         sp_mat4_rotation(sp_quat_from_euler(in[0], in[1], in[2])))                                \
    CALL(XMMatrixRotationQuaternion, matrix, sp_mat4_rotation(QUATERNION(0)))                      \
    CALL(XMMatrixAffineTransformation, matrix,                                                     \
         sp_mat4_compose(VECTOR(0), QUATERNION(3), VECTOR(7)))                                     \
    CALL(XMMatrixMultiply, matrix, sp_mat4_multiply(MATRIX(0), MATRIX(16)))                        \
    CALL(XMMatrixInverse, matrix, sp_mat4_inverse(MATRIX(0)))                                      \
    CALL(XMMatrixLookAtLH, matrix, sp_mat4_look_at(VECTOR(0), VECTOR(3), VECTOR(6)))               \
    CALL(XMMatrixLookAtRH, matrix, sp_mat4_look_at_rh(VECTOR(0), VECTOR(3), VECTOR(6)))            \
    CALL(XMMatrixPerspectiveFovLH, matrix, sp_mat4_perspective(in[0], in[1], in[2], in[3]))        \
    CALL(XMMatrixPerspectiveFovRH, matrix, sp_mat4_perspective_rh(in[0], in[1], in[2], in[3]))     \
    CALL(XMMatrixOrthographicOffCenterLH, matrix,                                                  \
         sp_mat4_orthographic(in[0], in[1], in[2], in[3], in[4], in[5]))                           \
    CALL(XMVector3Cross, vector, sp_vec3_cross(VECTOR(0), VECTOR(3)))                              \
    CALL(XMVector3TransformCoord, vector, sp_vec3_transform_point(VECTOR(0), MATRIX(3)))           \
    CALL(XMVector3TransformNormal, vector, sp_vec3_transform_direction(VECTOR(0), MATRIX(3)))      \
    CALL(XMVector3Rotate, vector, sp_vec3_rotate(VECTOR(0), QUATERNION(3)))                        \
    CALL(XMQuaternionMultiply, quaternion, sp_quat_multiply(QUATERNION(0), QUATERNION(4)))         \
    CALL(XMQuaternionSlerp, quaternion, sp_quat_slerp(QUATERNION(0), QUATERNION(4), in[8]))        \
    CALL(XMScalarModAngle, values[0], sp_wrap_angle(in[0]))                                        \
    CALL(XMVector3Project, vector,                                                                 \
         sp_vec3_project(VECTOR(0), (sp_rect){in[3], in[4], in[5], in[6]}, MATRIX(7)))

static result evaluate(const char *signature, const float *in)
{
#define EVALUATE(name, member, expression)                                                         \
    if (strstr(signature, #name "(")) {                                                            \
        return (result){.member = (expression)};                                                   \
    }
    CALLS(EVALUATE)
    fail_msg("nothing stands for %s", signature);
    return (result){0};
}

static void results_match_directxmath(void **state)
{
    (void)state;
    test_table table;
    int rows = 0;
    for (test_table_open(&table, "directxmath.tsv"); test_table_next(&table); rows++) {
        double inputs[32] = {0};
        double outputs[16];
        test_table_numbers(&table, "inputs", inputs, SP_COUNT_OF(inputs));
        int count = test_table_numbers(&table, "outputs", outputs, SP_COUNT_OF(outputs));
        assert_true(count > 0);
        float in[SP_COUNT_OF(inputs)];
        for (size_t i = 0; i < SP_COUNT_OF(in); i++) {
            in[i] = (float)inputs[i];
        }
        double largest = 0;
        for (int i = 0; i < count; i++) {
            largest = fmax(largest, fabs(outputs[i]));
        }
        result actual = evaluate(test_table_text(&table, "function"), in);
        for (int i = 0; i < count; i++) {
            if (!(fabs(actual.values[i] - outputs[i]) <= 1e-4 * largest)) {
                fail_msg("output %d is %g in %s", i, actual.values[i], table.row);
            }
        }
    }
    assert_true(rows > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(results_match_directxmath),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
