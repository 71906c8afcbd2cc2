#include "suite.h"

enum {
    NARROWINGS = 30, // Each leaves 0.618 of an interval.
    HALVINGS = 26
};

#define GOLDEN 0.6180339887498949

typedef struct vector {
    double x, y, z;
} vector;

static vector widen(sp_vec3 v)
{
    return (vector){v.x, v.y, v.z};
}

static vector corner(const triangle *target, int index)
{
    const double *at = target->corners[index % 3];
    return (vector){at[0], at[1], at[2]};
}

static vector plus(vector a, vector b, double times)
{
    return (vector){a.x + b.x * times, a.y + b.y * times, a.z + b.z * times};
}

static double dot(vector a, vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static double length(vector v)
{
    return sqrt(dot(v, v));
}

static double determinant(vector a, vector b, vector c)
{
    return a.x * (b.y * c.z - b.z * c.y) + a.y * (b.z * c.x - b.x * c.z) +
           a.z * (b.x * c.y - b.y * c.x);
}

triangle reference_triangle(const sp_geometry *geometry, int index, sp_mat4 world)
{
    triangle result;
    bool mirrored = sp_mat4_determinant(world) < 0;
    for (int i = 0; i < 3; i++) {
        vector at = widen(geometry->vertices[geometry->indices[3 * index + i]].position);
        for (int k = 0; k < 3; k++) {
            result.corners[mirrored ? 2 - i : i][k] =
                at.x * world.m[0][k] + at.y * world.m[1][k] + at.z * world.m[2][k] + world.m[3][k];
        }
    }
    return result;
}

double reference_height(const triangle *target, sp_vec3 point)
{
    vector u = plus(corner(target, 1), corner(target, 0), -1);
    vector v = plus(corner(target, 2), corner(target, 0), -1);
    return determinant(u, v, plus(widen(point), corner(target, 0), -1)) /
           sqrt(dot(u, u) * dot(v, v) - dot(u, v) * dot(u, v));
}

static double distance_to_edge(vector from, vector to, vector point)
{
    vector edge = plus(to, from, -1);
    vector apart = plus(point, from, -1);
    double share = dot(apart, edge) / dot(edge, edge);
    return length(plus(apart, edge, share > 0 ? (share < 1 ? -share : -1) : 0));
}

// By least squares over the two edges from the first corner.
static double distance_to_point(const triangle *target, vector point)
{
    vector u = plus(corner(target, 1), corner(target, 0), -1);
    vector v = plus(corner(target, 2), corner(target, 0), -1);
    vector apart = plus(point, corner(target, 0), -1);
    double whole = dot(u, u) * dot(v, v) - dot(u, v) * dot(u, v);
    double s = (dot(apart, u) * dot(v, v) - dot(apart, v) * dot(u, v)) / whole;
    double t = (dot(apart, v) * dot(u, u) - dot(apart, u) * dot(u, v)) / whole;
    if (s >= 0 && t >= 0 && s + t <= 1) {
        return length(plus(plus(apart, u, -s), v, -t));
    }
    double least = INFINITY;
    for (int i = 0; i < 3; i++) {
        least = fmin(least, distance_to_edge(corner(target, i), corner(target, i + 1), point));
    }
    return least;
}

typedef struct moving {
    const triangle *target;
    vector start;
    vector axis;
    vector offset;
    double radius;
} moving;

// Where from 0 to 1 a convex function is least, by golden sections.
static double lowest(double (*function)(const moving *, double), const moving *shape)
{
    double low = 0;
    double high = 1;
    double left = function(shape, 1 - GOLDEN);
    double right = function(shape, GOLDEN);
    for (int i = 0; i < NARROWINGS; i++) {
        if (left < right) {
            high = low + (high - low) * GOLDEN;
            right = left;
            left = function(shape, high - (high - low) * GOLDEN);
        } else {
            low = high - (high - low) * GOLDEN;
            left = right;
            right = function(shape, low + (high - low) * GOLDEN);
        }
    }
    return (low + high) / 2;
}

static double gap_along_axis(const moving *shape, double share)
{
    return distance_to_point(shape->target, plus(shape->start, shape->axis, share)) - shape->radius;
}

static double gap_on_the_way(const moving *shape, double fraction)
{
    moving moved = *shape;
    moved.start = plus(shape->start, shape->offset, fraction);
    return gap_along_axis(&moved, length(shape->axis) > 0 ? lowest(gap_along_axis, &moved) : 0);
}

// No more than the least gap on the whole way, from spheres around the two.
static double rough_gap(const moving *shape)
{
    vector middle = plus(shape->start, shape->axis, 0.5);
    vector first = corner(shape->target, 0);
    double size = fmax(length(plus(corner(shape->target, 1), first, -1)),
                       length(plus(corner(shape->target, 2), first, -1)));
    return distance_to_edge(middle, plus(middle, shape->offset, 1), first) - size -
           length(shape->axis) / 2 - shape->radius;
}

static moving moving_of(const triangle *target, sp_capsule capsule, sp_vec3 offset)
{
    return (moving){target, widen(capsule.start),
                    plus(widen(capsule.end), widen(capsule.start), -1), widen(offset),
                    capsule.radius};
}

double reference_gap(const triangle *target, sp_capsule capsule, double enough)
{
    moving shape = moving_of(target, capsule, (sp_vec3){0});
    double rough = rough_gap(&shape);
    if (rough <= enough) {
        rough = gap_along_axis(&shape, 0.5) - length(shape.axis) / 2;
    }
    return rough > enough ? rough : gap_on_the_way(&shape, 0);
}

double reference_sweep(const triangle *target, sp_capsule capsule, sp_vec3 offset)
{
    moving shape = moving_of(target, capsule, offset);
    if (rough_gap(&shape) > 0) {
        return INFINITY;
    }
    double clear = 0;
    double inside = lowest(gap_on_the_way, &shape);
    if (gap_on_the_way(&shape, inside) > 0) {
        return INFINITY;
    }
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (clear + inside) / 2;
        *(gap_on_the_way(&shape, middle) > 0 ? &clear : &inside) = middle;
    }
    return clear;
}

// By Cramer's rule.
double reference_ray(const triangle *target, sp_ray ray)
{
    vector u = plus(corner(target, 1), corner(target, 0), -1);
    vector v = plus(corner(target, 2), corner(target, 0), -1);
    vector back = plus((vector){0}, widen(ray.direction), -1);
    vector apart = plus(widen(ray.origin), corner(target, 0), -1);
    double whole = determinant(u, v, back);
    double s = determinant(apart, v, back);
    double t = determinant(u, apart, back);
    double distance = determinant(u, v, apart);
    bool hits = whole > 0 && s >= 0 && t >= 0 && s + t <= whole && distance >= 0;
    return hits ? distance / whole : INFINITY;
}
